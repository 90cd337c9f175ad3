//! Boards on an SVG sheet.

use super::Picture;
use super::figure::{GREY, SIDE};
use super::heading;
use super::labels::Labels;
use super::markup::escaped;
use super::page::QUEEN;
use crate::common::{Error, Result};

/// The sizes of the fonts on a sheet with one column. With more, the boards shrink, so the text must grow.
const LABEL_SIZE: f64 = 16.0;
const HEADING_SIZE: f64 = 26.0;
/// Larger labels would not fit beside the squares of n = 8.
const LARGEST_LABEL_SIZE: f64 = 32.0;
const LINE_HEIGHT: f64 = 1.3;
/// For the labels of one board, at most.
const BYTES_OF_LABELS: usize = 2000;
const MOST_BYTES: usize = 30_000_000;
const MOST_PIXELS_WIDE: f64 = 1200.0;

/// An SVG file of one board or many. It needs no font for its queens, and suits light and dark pages.
///
/// ```
/// use queens::{Board, List, Picture, Sheet};
///
/// let mut sheet = Sheet::new().heading("n = 6");
/// for solution in List::new(6)?.iter()? {
///     sheet.add(&Picture::new(&Board::from(solution)), "")?;
/// }
/// assert!(sheet.svg().starts_with("<svg"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Default)]
pub struct Sheet {
    heading: Option<String>,
    figures: Vec<Figure>,
    bytes: usize,
}

struct Figure {
    markup: String,
    labels: Labels,
    caption: String,
}

impl Sheet {
    /// The most boards on a sheet.
    pub const MOST_BOARDS: usize = 3000;

    /// A sheet with no boards yet.
    pub fn new() -> Sheet {
        Sheet::default()
    }

    /// Writes a heading above the boards, on as many lines as it needs.
    pub fn heading(self, heading: &str) -> Sheet {
        Sheet { heading: Some(heading.into()), ..self }
    }

    /// Adds a board, with a `caption` under it. It fails beyond [`Sheet::MOST_BOARDS`], or 30 MB.
    pub fn add(&mut self, picture: &Picture, caption: &str) -> Result<()> {
        let labels = Labels { n: picture.board.n(), base: picture.base };
        let figure = Figure { markup: picture.figure(), labels, caption: caption.into() };
        self.bytes += figure.markup.len() + caption.len() + BYTES_OF_LABELS;
        if self.figures.len() == Sheet::MOST_BOARDS || self.bytes > MOST_BYTES {
            return Err(Error::SheetIsFull(self.figures.len()));
        }
        self.figures.push(figure);
        Ok(())
    }

    /// The text of the file.
    pub fn svg(&self) -> String {
        let boards = self.figures.len().max(1);
        // About as wide as a slide, and with full rows if that is possible.
        let least = if boards <= 3 { boards } else { (boards as f64).sqrt().ceil() as usize };
        let columns =
            (least..=least * 3 / 2).find(|&columns| boards.is_multiple_of(columns)).unwrap_or(least);
        let label_size = (LABEL_SIZE * (columns as f64).sqrt()).min(LARGEST_LABEL_SIZE);
        let (margin, caption_size) = (Labels::margin(label_size), (1.3 * label_size).round());
        let has_captions = self.figures.iter().any(|figure| !figure.caption.is_empty());
        let caption_height = if has_captions { (LINE_HEIGHT * caption_size).round() } else { 0.0 };
        let [across, down] = [SIDE + 2.0 * margin, SIDE + 1.5 * margin + caption_height];
        let width = across * columns as f64;
        let (heading, top) = self.heading_and_its_height(width, HEADING_SIZE * (columns as f64).sqrt());
        let height = top + down * boards.div_ceil(columns) as f64;
        let pixels_wide = width.min(MOST_PIXELS_WIDE.max(100.0 * columns as f64));
        let pixels_high = (height * pixels_wide / width).round();

        let name = self.heading.as_deref().map_or("Queens on a chess board".into(), escaped);
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{pixels_wide}" height="{pixels_high}" role="img" font-family="system-ui, sans-serif" text-anchor="middle" fill="{GREY}">
<title>{name}</title>
<defs><path id="queen" transform="scale(.01)" d="{QUEEN}"/></defs>
{heading}"#
        );
        for (index, Figure { markup, labels, caption }) in self.figures.iter().enumerate() {
            let (x, y) =
                (margin + across * (index % columns) as f64, top + margin + down * (index / columns) as f64);
            svg += &format!(r#"<g transform="translate({x} {y})">{markup}{}"#, labels.svg(label_size));
            if !caption.is_empty() {
                let (x, y, size) =
                    (SIDE / 2.0, SIDE + caption_height, caption_size.min(across / heading::width(caption)));
                svg += &format!(r#"<text x="{x}" y="{y}" font-size="{size:.1}">{}</text>"#, escaped(caption));
            }
            svg += "</g>\n";
        }
        svg + "</svg>\n"
    }

    fn heading_and_its_height(&self, width: f64, font_size: f64) -> (String, f64) {
        let Some(text) = &self.heading else { return (String::new(), 0.0) };
        // A line's width is overestimated by about a quarter, which leaves the margins.
        let (lines, line_height) = (heading::lines(text, width / font_size), LINE_HEIGHT * font_size);
        let span = |(line, number): (&String, u32)| {
            format!(
                r#"<tspan x="{}" y="{:.0}">{}</tspan>"#,
                width / 2.0,
                f64::from(number) * line_height,
                escaped(line)
            )
        };
        let spans: String = lines.iter().zip(1..).map(span).collect();
        let height = ((lines.len() as f64 + 0.4) * line_height).round();
        (format!("<text font-size=\"{font_size:.1}\" font-weight=\"600\">{spans}</text>\n"), height)
    }
}

//! The library for the browser page. The page's worker hands it a request as JSON, and gets JSON back.
//!
//! The script in `page` that makes a request gives the type of its answer. A request runs to its end: the page cancels one by ending the worker.

mod counting;
mod grading;
mod host;
mod listing;
mod playing;
mod position;

use host::Host;
use position::Position;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
enum Request {
    Survey(Position),
    Count(Position),
    Hint(Position),
    Finish(Position),
    Puzzle { n: usize, difficulty: String, seed: u32 },
    Replay { position: Position, seed: u32 },
    Estimate(Position),
    Totals { n: usize },
    Solutions(listing::Stretch),
    Text(listing::Text),
    Sheet(listing::Drawing),
    Grade(grading::Settings),
}

/// Does what the `request` asks. An error's message is for the user.
#[wasm_bindgen]
pub fn answer(request: &str, host: &Host) -> Result<String, JsError> {
    let answer = match serde_json::from_str(request)? {
        Request::Survey(position) => counting::survey(&position, host),
        Request::Count(position) => counting::count(&position.board()?, host),
        Request::Hint(position) => playing::hint(&position),
        Request::Finish(position) => playing::finish(&position, host),
        Request::Puzzle { n, difficulty, seed } => playing::puzzle(n, difficulty.parse()?, seed),
        Request::Replay { position, seed } => {
            return Ok(queens::Replay::seeded(&position.board()?, seed.into())?.json(position.base == 1)?);
        }
        Request::Estimate(position) => counting::estimate(&position.board()?).map(Into::into),
        Request::Totals { n } => counting::totals(n, host),
        Request::Solutions(stretch) => stretch.solutions(host),
        Request::Text(text) => text.write(host),
        Request::Sheet(drawing) => drawing.svg(),
        Request::Grade(settings) => settings.grade(host),
    };
    Ok(answer?.to_string())
}

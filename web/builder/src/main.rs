//! `cargo page [FILE.html]` builds the browser page: one file, with the library inside as WebAssembly.

#[path = "../../../src/picture/page/mod.rs"]
mod page;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Each comes after those that it imports.
const SCRIPTS: [&str; 13] = [
    include_str!("../../page/wording.js"),
    include_str!("../../page/job.js"),
    include_str!("../../page/link.js"),
    include_str!("../../page/position.js"),
    include_str!("../../page/grid.js"),
    include_str!("../../page/picture.js"),
    include_str!("../../page/survey.js"),
    include_str!("../../page/play.js"),
    include_str!("../../page/replay.js"),
    include_str!("../../page/saving.js"),
    include_str!("../../page/solutions.js"),
    include_str!("../../page/grade.js"),
    include_str!("../../page/main.js"),
];

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cargo page: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn build() -> Result<()> {
    let path = match &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] {
        [] => "queens.html".into(),
        [path] if path.extension().is_some_and(|ending| ending == "html") => path.clone(),
        _ => bail!("the only argument is the file to write, which must end in .html [default: queens.html]"),
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled_library()?).no_modules(true)?.remove_name_section(true);
    let mut bound = bindgen.generate_output()?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&bound.wasm_mut().emit_wasm())?;

    let html =
        page::assembled(include_str!("../../page/page.html"), include_str!("../../page/page.css"), &SCRIPTS)
            .replace("/*worker*/", &[bound.js(), include_str!("../../page/worker.js")].join("\n"))
            .replace("{{wasm}}", &BASE64_STANDARD.encode(packed.finish()?));
    fs::write(&path, &html).with_context(|| format!("cannot write {}", path.display()))?;
    println!("wrote {} ({} kB)", path.display(), html.len().div_ceil(1000));
    Ok(())
}

fn compiled_library() -> Result<PathBuf> {
    // Without rustup the target may be there anyway. If not, cargo says so.
    Command::new("rustup").args(["--quiet", "target", "add", TARGET]).status().ok();
    let this = env::current_exe()?;
    let folder = this.ancestors().nth(2).context("this must be run as `cargo page`")?;
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    // The page is handed out, so the messages in it should not name its builder's folders.
    flags.extend(env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display())));
    let status = Command::new(env!("CARGO"))
        .args([
            "build",
            "--locked",
            "--release",
            "--package",
            "queens-web",
            "--target",
            TARGET,
            "--target-dir",
        ])
        .arg(folder)
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")))
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .status()?;
    ensure!(status.success(), "the library could not be built for {TARGET}");
    Ok(folder.join(TARGET).join("release/queens_web.wasm"))
}

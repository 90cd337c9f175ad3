//! Runs each `$` line of the docs, and compares its output with the lines below it. Its exit status must be 0, or
//! the one in a closing comment such as `# exit status 1`.
#![cfg(all(feature = "cli", unix))]

use std::fs;
use std::path::Path;

/// trycmd has no pipes, so bash runs each command, and fails if any part of it does. The last newlines of the
/// output are dropped, as the docs do not show them.
fn convert_line(line: &str) -> String {
    let Some(command) = line.strip_prefix("$ ") else { return format!("{line}\n") };
    let (command, status) = command.split_once("# exit status ").unwrap_or((command, "0"));
    let script = format!(
        r#"output=$(exec 2>&1; set -eo pipefail; {command}); status=$?; printf %s "$output"; exit $status"#
    );
    format!("$ bash -c '{}'\n? {status}\n", script.replace('\'', r"'\''"))
}

#[test]
fn the_examples_in_the_docs_are_true() {
    let (folder, cases) = (tempfile::tempdir().unwrap(), trycmd::TestCases::new());
    let pages = Path::new("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|kind| kind == "md"));
    let mut examples = 0;
    for page in pages.chain(["README.md".into()]) {
        let (text, copy) =
            (fs::read_to_string(&page).unwrap(), folder.path().join(page.file_name().unwrap()));
        let text = text.replace("\n\n$ ", "\n$ ");
        examples += text.matches("\n$ ").count();
        fs::write(&copy, text.lines().map(convert_line).collect::<String>()).unwrap();
        // A page's commands run in the folder of this name.
        fs::create_dir(copy.with_extension("in")).unwrap();
        cases.case(copy);
    }
    assert!(examples > 10);
    let binaries = Path::new(env!("CARGO_BIN_EXE_queens")).parent().unwrap().display();
    cases.register_bin("bash", Path::new("/bin/bash"));
    cases.env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()));
    cases.env("XDG_STATE_HOME", folder.path().to_str().unwrap()).run();
}

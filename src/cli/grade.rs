//! The end of `queens check`: the likely cause, a few examples, how the text was read, and the grade.

use crate::verdicts::write_faults;
use crate::wording::plural;
use queens::{Diagnosis, Grade, Report, Scope, Section, Solution};
use serde_json::{Value, json};
use std::io::{self, Write};

/// Of repeats, and of missing solutions.
const MOST_SHOWN: usize = 3;

/// `always_sums_up` asks for the summary even of a text that is one board and nothing else.
pub fn write(
    output: &mut impl Write,
    report: &Report,
    one_based: bool,
    always_sums_up: bool,
) -> io::Result<()> {
    for section in &report.sections {
        if let Some(cause) = cause(section, one_based) {
            let size =
                if report.sections.len() > 1 { format!(" for n = {}", section.n) } else { String::new() };
            writeln!(output, "likely cause{size}: {cause}")?;
        }
        if let Some(grade) = &section.grade {
            write_examples(output, section, grade, report.scope, one_based)?;
        }
    }
    let is_one_board =
        report.boards() == 1 && report.passed_over + report.unreadable == 0 && !report.skips_first_number;
    if report.sections.is_empty() || is_one_board && !always_sums_up && !report.scope.wants_all() {
        return Ok(());
    }
    writeln!(output, "read as: {}", report.reading())?;
    let unreadable = match report.unreadable {
        0 => String::new(),
        lines => format!(", {}", plural(lines, "unreadable line")),
    };
    if !report.scope.wants_all() && report.boards() > 0 {
        return writeln!(output, "{}{unreadable}", report.tally());
    }
    report.sections.iter().try_for_each(|section| {
        let grade = if section.passes() && report.unreadable == 0 { "pass" } else { "fail" };
        writeln!(output, "{grade}: {}{unreadable}", section.summary(report.scope))
    })
}

/// The diagnosis, in the program's own base.
pub fn cause(section: &Section, one_based: bool) -> Option<String> {
    let advice = match section.diagnosis? {
        Diagnosis::Steps => " (--last judges only that one)",
        Diagnosis::OnlyClasses => " (--unique asks for those)",
        _ => "",
    };
    Some(section.diagnosis?.describe(section.first_number(one_based)) + advice)
}

fn write_examples(
    output: &mut impl Write,
    section: &Section,
    grade: &Grade,
    scope: Scope,
    one_based: bool,
) -> io::Result<()> {
    for (index, example) in section.examples.iter().enumerate() {
        write!(output, "line {}: `{}`: ", example.line, example.text)?;
        write_faults(
            output,
            &example.board,
            &example.check,
            section.n,
            section.first_number(one_based),
            index == 0,
        )?;
    }
    write_rest(output, section.invalid, section.examples.len(), "invalid")?;
    section.repeats(scope).take(MOST_SHOWN).try_for_each(|repeat| writeln!(output, "{repeat}"))?;
    write_rest(output, grade.repeats, MOST_SHOWN, "repeated")?;
    if section.boards > 0 {
        // A grid takes n lines, so one is enough.
        let is_drawn = section.missing_as_written.iter().any(|text| text.contains('\n'));
        let (shown, gap) = if is_drawn { (1, "\n  ") } else { (MOST_SHOWN, " ") };
        for solution in section.missing_as_written.iter().take(shown) {
            writeln!(output, "missing:{gap}{}", solution.replace('\n', gap))?;
        }
        write_rest(output, grade.missing.unwrap_or(0), shown, "missing")?;
    }
    section.count_mismatch().map_or(Ok(()), |mismatch| writeln!(output, "{mismatch}"))
}

fn write_rest(output: &mut impl Write, all: u64, shown: usize, kind: &str) -> io::Result<()> {
    if all > shown as u64 { writeln!(output, "and {} more {kind}", all - shown as u64) } else { Ok(()) }
}

/// The last objects of `--all --json`, one for each size.
pub fn objects(report: &Report, one_based: bool) -> Vec<Value> {
    let columns = |solution: &Solution| {
        solution.columns().iter().map(|column| column + u8::from(one_based)).collect::<Vec<_>>()
    };
    let object = |section: &Section| {
        let grade = section.grade.as_ref()?;
        Some(json!({
            "n": section.n,
            "grade": if section.passes() && report.unreadable == 0 { "pass" } else { "fail" },
            "boards": section.boards,
            "invalid": grade.invalid,
            "distinct": grade.distinct,
            "repeats": grade.repeats,
            "repeat_examples": grade.repeat_examples,
            "missing": grade.missing,
            "missing_examples": grade.missing_examples.iter().map(columns).collect::<Vec<_>>(),
            "wrong_count": section.wrong_count,
            "stated_count": section.stated_count,
            "diagnosis": section.diagnosis.map(Diagnosis::name),
            "cause": cause(section, one_based),
            "notations": report.notations.iter().map(|(notation, _)| notation.name()).collect::<Vec<_>>(),
            "base": section.base,
            "passed_over": report.passed_over,
            "unreadable": report.unreadable,
        }))
    };
    let mut sections: Vec<_> = report.sections.iter().collect();
    // A script that looks only at the last object must see any failure.
    sections.sort_by_key(|section| !section.passes());
    sections.into_iter().filter_map(object).collect()
}

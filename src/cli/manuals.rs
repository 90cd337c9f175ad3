//! `queens completions` and `queens man`, both made from the definitions of the arguments.

use crate::outcome::Outcome;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use queens::Error;
use std::io::{self, Write};

pub fn completions(shell: Shell, mut command: Command) -> Outcome {
    // It panics on an error in writing.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "queens", &mut script);
    Ok(io::stdout().write_all(&script).map_err(Error::Output)?)
}

/// One page, with a section for each command.
pub fn man(command: Command) -> Outcome {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let write = || -> io::Result<()> {
        let (top, mut output) = (Man::new(command.clone()), io::stdout().lock());
        top.render_title(&mut output)?;
        top.render_name_section(&mut output)?;
        top.render_synopsis_section(&mut output)?;
        top.render_options_section(&mut output)?;
        top.render_extra_section(&mut output)?;
        for subcommand in command.get_subcommands() {
            let (man, mut text) = (Man::new(subcommand.clone()), Vec::new());
            man.render_description_section(&mut text)?;
            man.render_synopsis_section(&mut text)?;
            man.render_options_section(&mut text)?;
            writeln!(output, ".SH QUEENS {}", subcommand.get_name().to_uppercase())?;
            output.write_all(String::from_utf8_lossy(&text).replace(".SH ", ".SS ").as_bytes())?;
        }
        Ok(())
    };
    Ok(write().map_err(Error::Output)?)
}

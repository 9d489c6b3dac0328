//! Help, shell completions and the manual page, generated from the definition of the flags.

use std::io::{self, Write};

use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use hardnut::{Budget, Disk, Error, Files};

use crate::arguments::{Arguments, Output};
use crate::exit::Exit;

/// Puts what only clap's long help would say where its short help shows it. Of a description, all
/// but the first paragraph goes below the flags.
pub(crate) fn in_short_form(command: Command) -> Command {
    let description = command.get_long_about().map(ToString::to_string).unwrap_or_default();
    let command = match description.split_once("\n\n") {
        Some((_, details)) => command.long_about(None).after_help(details.to_owned()),
        None => command,
    };
    command.mut_args(with_choices_explained).mut_subcommands(in_short_form)
}

fn with_choices_explained(flag: Arg) -> Arg {
    let choices = flag.get_possible_values();
    let explained = choices.iter().map(|it| Some(format!("{}: {}", it.get_name(), it.get_help()?)));
    match explained.collect::<Option<Vec<String>>>().zip(flag.get_help()) {
        Some((lines, help)) if !lines.is_empty() => {
            let help = format!("{help}\n- {}", lines.join("\n- "));
            flag.help(help).hide_possible_values(true)
        }
        _ => flag,
    }
}

pub(crate) fn write_completions(
    shell: Shell,
    output: &Output,
    budget: &Budget,
) -> Result<Exit, Error> {
    // The generator panics if a write fails, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "hardnut", &mut script);
    write(&script, output, budget)
}

pub(crate) fn write_man_page(output: &Output, budget: &Budget) -> Result<Exit, Error> {
    let root = Arguments::command().disable_help_subcommand(true);
    let man = Man::new(root.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    describe_subcommands(&root, "hardnut", &mut page)?;
    man.render_extra_section(&mut page)?;
    write(&page, output, budget)
}

/// One section for each command, so that a single page is the whole manual.
fn describe_subcommands(parent: &Command, path: &str, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands() {
        let path = format!("{path} {}", command.get_name());
        if command.has_subcommands() {
            describe_subcommands(command, &path, page)?;
            continue;
        }
        let man = Man::new(command.clone().bin_name(&path).disable_help_flag(true));
        let mut sections = Vec::new();
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        writeln!(page, ".SH \"{}\"", path.to_uppercase())?;
        for line in String::from_utf8_lossy(&sections).lines() {
            writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    Ok(())
}

fn write(bytes: &[u8], output: &Output, budget: &Budget) -> Result<Exit, Error> {
    let mut out = Disk::new(budget).create(output.file())?;
    out.write_all(bytes)?;
    out.commit()?;
    Ok(Exit::Answered)
}

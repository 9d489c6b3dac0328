//! What the command's `--help` says of each flag, for the package's `help()`.

use std::collections::HashMap;

use clap::{Arg, Args, Command};
use hardnut::{Format, Request, check, contest, cover, gadget, game, gaps};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use crate::wording::keyword;

#[derive(IntoPyObject)]
pub(crate) struct Help {
    /// The meaning of each of the request's own flags, by its keyword.
    meanings: HashMap<String, String>,
    /// The first is the default.
    formats: Vec<String>,
}

/// The help of a command, such as `game solve`.
#[pyfunction]
pub(crate) fn help(command: &str) -> PyResult<Help> {
    Ok(match command {
        "game solve" => help_of::<game::Solve>(),
        "game position" => help_of::<game::Show>(),
        "game values" => help_of::<game::Values>(),
        "game guess" => help_of::<game::Guess>(),
        "game quotient" => help_of::<game::Quotient>(),
        "game period" => help_of::<game::Period>(),
        "game survey" => help_of::<game::Survey>(),
        "game list" => help_of::<game::List>(),
        "cover" => help_of::<cover::Cover>(),
        "gaps" => help_of::<gaps::Gaps>(),
        "gadget find" => help_of::<gadget::Find>(),
        "gadget eval" => help_of::<gadget::Eval>(),
        "gadget classify" => help_of::<gadget::Classify>(),
        "gadget encode" => help_of::<gadget::Encode>(),
        "gadget reduce" => help_of::<gadget::Reduce>(),
        "check" => help_of::<check::Check>(),
        "contest nut-chocolate" => help_of::<contest::NutChocolate>(),
        "contest spring-cleaning" => help_of::<contest::SpringCleaning>(),
        "contest headmaster" => help_of::<contest::Headmaster>(),
        _ => return Err(PyKeyError::new_err(command.to_owned())),
    })
}

fn help_of<R: Request + Args>() -> Help {
    let command = R::augment_args(Command::new("hardnut"));
    let meanings = command.get_arguments().filter_map(|flag| {
        let field = flag.get_long()?.replace('-', "_");
        Some((keyword(&field).to_owned(), meaning(flag)))
    });
    Help {
        meanings: meanings.collect(),
        formats: R::FORMATS.iter().map(Format::to_string).collect(),
    }
}

/// With the default and the choices, which clap keeps apart from the text.
fn meaning(flag: &Arg) -> String {
    let mut meaning = flag.get_help().map(ToString::to_string).unwrap_or_default();
    if let [default] = flag.get_default_values() {
        meaning += &format!(" [default: {}]", default.display());
    }
    for choice in flag.get_possible_values() {
        if let Some(help) = choice.get_help() {
            meaning += &format!(". \"{}\": {help}", choice.get_name());
        }
    }
    meaning
}

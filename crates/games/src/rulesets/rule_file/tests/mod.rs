mod forgery;
mod language;
mod lists;
mod octal;
mod published;
mod random;

use std::collections::BTreeMap;
use std::sync::Arc;

use hardnut_budget::Budget;
use hardnut_input::{InMemory, Source};
use hardnut_proof::Watch;
use hardnut_proof::game::{Options, Piece, Ruleset};

use super::program::Program;
use super::{Entry, RuleFile, TermTable};
use crate::Sum;
use crate::search::Convention;

fn parse(text: &str) -> Result<RuleFile, String> {
    RuleFile::read(Source::from_bytes("a", text.to_owned())).map_err(|error| error.to_string())
}

fn compile(text: &str) -> Result<Arc<Program>, String> {
    Program::new(&parse(text)?, &[]).map(Arc::new).map_err(|error| error.to_string())
}

fn table(text: &str) -> TermTable {
    TermTable::new(&parse(text).unwrap(), None, &Budget::new()).unwrap()
}

fn entry(text: &str, arguments: &[u64], budget: &Budget) -> Result<Entry, String> {
    let table = TermTable::new(&parse(text)?, None, budget);
    table.and_then(|mut table| table.entry(arguments)).map_err(|error| error.to_string())
}

fn sum(text: &str, position: &str, convention: Convention) -> Result<Sum, String> {
    let files = InMemory::new().with("a.rules", text.to_owned());
    let words = [format!("a.rules {position}")];
    Sum::read(&words, convention, &files, &Budget::new()).map_err(|error| error.to_string())
}

fn grundy(text: &str, position: &str) -> Result<u64, String> {
    let analysis = sum(text, position, Convention::Normal)?.analyse(0);
    Ok(analysis.map_err(|error| error.to_string())?.grundy.unwrap())
}

/// By recursion on the checker's moves. A piece that is being evaluated has no value yet.
fn brute_force(
    rules: &dyn Ruleset,
    piece: &Piece,
    known: &mut BTreeMap<Piece, Option<u64>>,
) -> Option<u64> {
    if let Some(&value) = known.get(piece) {
        return value;
    }
    known.insert(piece.clone(), None);
    let mut options = Vec::new();
    for parts in Options::of(piece, rules, &mut Watch::none()).unwrap() {
        options.push(
            parts.iter().try_fold(0, |sum, part| Some(sum ^ brute_force(rules, part, known)?))?,
        );
    }
    let value = (0..).find(|value| !options.contains(value));
    known.insert(piece.clone(), value);
    value
}

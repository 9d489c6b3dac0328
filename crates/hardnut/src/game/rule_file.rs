//! What the commands that tabulate a rule file have in common.

use hardnut_games::heaps::HeapGame;
use hardnut_games::rules::{RuleFile, TermTable, names_a_rule_file};
use hardnut_input::{Message, Setting, message, shortened};

use crate::{Budget, Error, Files, printable};

/// Refuses a term that is given for a built-in game.
pub(super) fn no_term() -> Message {
    message!(Setting::named("term"), " is for rule files")
}

/// The heap game that `name` names or whose rules it holds, with remarks on how it was read.
///
/// A rule file that is no such game is refused, with what follows from that `otherwise`.
pub(super) fn heap_game(
    name: &str,
    term: Option<&str>,
    otherwise: &str,
    files: &dyn Files,
    budget: &Budget,
) -> Result<(HeapGame, Vec<String>), Error> {
    if !names_a_rule_file(name, files) {
        if term.is_some() {
            return Err(Error::refusal(no_term()));
        }
        let game = HeapGame::of_bachet(name).map_or_else(|| name.parse(), Ok);
        return Ok((game.map_err(Error::invalid)?, Vec::new()));
    }
    let mut opened = OpenedTerm::new(name, term, None, files, budget)?;
    match opened.heap_game(u64::MAX)? {
        Some(game) => Ok((game, opened.notes)),
        None => Err(Error::invalid(format!(
            "{} is not recognised as an octal or subtraction game, so {otherwise}",
            opened.table.term()
        ))),
    }
}

/// The table of a term, with remarks on its file.
pub(super) struct OpenedTerm {
    pub table: TermTable,
    pub notes: Vec<String>,
}

impl OpenedTerm {
    /// Opens `term` in the rule file `name`. Without one, a `position` can show which is meant.
    pub fn new(
        name: &str,
        term: Option<&str>,
        position: Option<&str>,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let rules = RuleFile::read(files.open(name)?)?;
        let table = match (term, position) {
            (None, Some(position)) => TermTable::around(&rules, position, budget)?,
            _ => TermTable::new(&rules, term, budget)
                .map_err(|it| Error::from(it).blaming("term"))?,
        };
        Ok(Self { table, notes: rules.notes().to_vec() })
    }

    /// Like [`TermTable::heap_game`], with a note of what it finds.
    pub fn heap_game(&mut self, last_heap: u64) -> Result<Option<HeapGame>, Error> {
        let game = self.table.heap_game(last_heap)?;
        if let Some(game) = &game {
            let term = self.table.term();
            let name = shortened(&game.to_string());
            self.notes.push(format!("The rules for {} are those of {name}.", printable(&term)));
        }
        Ok(game)
    }
}

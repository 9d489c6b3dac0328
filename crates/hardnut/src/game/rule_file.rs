//! What the commands that tabulate a rule file have in common.

use hardnut_games::heaps::HeapGame;
use hardnut_games::rules::{RuleFile, TermTable};
use hardnut_input::{Message, Setting, message, shortened};

use crate::{Budget, Error, Files, printable};

/// Refuses a term that is given for a built-in game.
pub(super) fn no_term() -> Message {
    message!(Setting::named("term"), " is for rule files")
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
            _ => TermTable::new(&rules, term, budget)?,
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

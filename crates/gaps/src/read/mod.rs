//! From inputs of any form to counted ids.

mod blocks;
mod columns;
mod delimited;
mod extractor;
mod hints;
mod integers;
mod json;
mod ledger;
#[cfg(feature = "parquet")]
mod parquet;
mod pattern;
mod pipeline;
mod plan;
mod thousands;
mod words;
mod workbook;

use hardnut_input::Source;

pub(crate) use extractor::Passed;
use ledger::Ledger;
use plan::Plan;
pub(crate) use plan::Role;

use crate::ids::{Recipe, text_of};
use crate::spill::Scratch;
use crate::tape::Tape;
use crate::{Error, Reading};

/// Inputs are opened ahead until they have shown this many ids, or there are too many.
const ENOUGH_IDS: usize = 1000;
const MOST_INPUTS_SAMPLED: usize = 16;
const MOST_NOTES: usize = 12;

/// What reading found out, beside the ids.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Account {
    /// How many ids were read.
    pub rows: u64,
    /// How many rows could not be read, and were skipped on request.
    pub skipped: u64,
    /// How many lines held no id: those that a pattern or a path passes over, and repeated headers.
    pub passed_over: u64,
    /// The columns of the first table: their names, or their numbers if it has no header.
    pub columns: Vec<String>,
    /// The one among them that held the ids.
    pub column: Option<String>,
    /// What a person should know about how the inputs were read. Each note is printable.
    pub notes: Vec<String>,
}

impl Account {
    pub(crate) fn note(&mut self, note: String) {
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// A sum under the ids would pass for one of them. But it may be a customer called Total.
    fn note_total(&mut self, file: &str, first_cell_of_last_row: &str) {
        let word = first_cell_of_last_row.trim_matches(['"', ' ', ':']).to_lowercase();
        if self.skipped == 0 && ["total", "totals", "grand total", "sum"].contains(&&*word) {
            let note = "the last row was read like the others; if it is a total, remove it";
            self.note_on(file, vec![note.to_owned()]);
        }
    }
}

/// One pass over a list of inputs.
pub(crate) struct Scan<'a> {
    pub reading: &'a Reading,
    pub role: Role,
    pub recipe: &'a mut Recipe,
    pub account: &'a mut Account,
    pub scratch: &'a Scratch,
}

impl Scan<'_> {
    /// Completes the recipe from the first rows, and counts the ids of all `sources` by it.
    pub(crate) fn run(
        mut self,
        is_first: bool,
        mut sources: impl Iterator<Item = Result<Source, Error>>,
    ) -> Result<Tape, Error> {
        let (mut plans, mut sample) = (Vec::new(), Vec::new());
        while sample.len() < ENOUGH_IDS
            && plans.len() < MOST_INPUTS_SAMPLED
            && let Some(source) = sources.next()
        {
            let mut plan = Plan::new(source?, &mut self)?;
            sample.extend(plan.sample().iter().map(|id| text_of(id).trim().to_owned()));
            plans.push(plan);
        }
        if self.reading.like.is_none() && !sample.is_empty() {
            self.infer(&sample, is_first)?;
        }
        let syntax = self.recipe.syntax()?;
        let mut ledger = Ledger::new(self.recipe, self.reading.skip_bad, self.scratch);
        for plan in plans {
            plan.read(&syntax, &mut ledger, self.account)?;
        }
        for source in sources {
            Plan::new(source?, &mut self)?.read(&syntax, &mut ledger, self.account)?;
        }
        ledger.finish()
    }

    fn infer(&mut self, sample: &[String], is_first: bool) -> Result<(), Error> {
        let sample: Vec<&str> = sample.iter().map(String::as_str).collect();
        let had_rhythm = self.recipe.every.is_some();
        self.recipe.infer(&sample, is_first)?;
        let few = &sample[..sample.len().min(ENOUGH_IDS)];
        hints::on(few, self.recipe, had_rhythm)?.into_iter().for_each(|it| self.account.note(it));
        Ok(())
    }
}

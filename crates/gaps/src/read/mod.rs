//! From inputs of any form to counted ids.

mod account;
mod accumulator;
mod blocks;
mod candidates;
mod columns;
mod delimited;
mod extractor;
pub(crate) mod hints;
mod hive;
mod integers;
mod json;
mod log;
#[cfg(feature = "parquet")]
mod parquet;
mod pattern;
mod pipeline;
mod plan;
mod preview;
mod rows;
mod sample;
mod selection;
mod sink;
mod thousands;
mod threads;
mod words;
mod workbook;

use hardnut_input::Source;

pub use account::Account;
use accumulator::{Accumulator, BadRows};
pub(crate) use candidates::{CandidateColumns, Standing};
pub(crate) use hive::Keys;
use plan::Plan;
pub(crate) use plan::Role;
pub(crate) use preview::Preview;
pub(crate) use sample::Sample;
pub(crate) use sink::Outcome;

use crate::audit::Examination;
use crate::ids::Recipe;
use crate::spill::Scratch;
use crate::tape::Tape;
use crate::time::Timing;
use crate::{Error, Reading};

/// Inputs are opened ahead until they have shown this many ids, or there are too many: each that is
/// open holds a file and its first block.
const ENOUGH_IDS: usize = 1000;
const MOST_INPUTS_SAMPLED: usize = 16;

/// What a scan is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The input is read once. The first rows settle what is open, and a bad row ends the scan.
    Only,
    /// The first rows only suggest what is open, and a bad row is an objection to that reading.
    FirstTrial,
    /// Likewise, but the recipe is complete.
    Retrial,
}

/// One pass over a list of inputs.
pub(crate) struct Scan<'a> {
    reading: &'a Reading,
    role: Role,
    stage: Stage,
    /// The options that were given. They alone decide the layout, so every trial sees the same rows.
    told: Recipe,
    recipe: Recipe,
    head: Head,
    account: &'a mut Account,
    scratch: &'a Scratch,
}

/// What the first rows showed.
#[derive(Default)]
pub(crate) struct Head {
    pub sample: Sample,
    /// The columns that could hold the ids, if that was open, and the one of them that was read.
    pub candidates: Option<(CandidateColumns, usize)>,
    /// The columns of the first table that hold times without a date.
    pub times_of_day: Vec<String>,
    /// The question, if they do not show the order of day and month.
    pub date_order: Option<Error>,
}

/// What a scan found.
pub(crate) struct Scanned {
    pub recipe: Recipe,
    pub tape: Tape,
    pub head: Head,
    pub timing: Timing,
    /// The first bad row of a trial, unless such rows are to be skipped.
    pub objection: Option<Error>,
}

impl<'a> Scan<'a> {
    /// The only scan of its inputs, with the options in `told`.
    pub(crate) fn new(
        reading: &'a Reading,
        role: Role,
        told: &Recipe,
        account: &'a mut Account,
        scratch: &'a Scratch,
    ) -> Self {
        Self {
            reading,
            role,
            stage: Stage::Only,
            told: told.clone(),
            recipe: told.clone(),
            head: Head::default(),
            account,
            scratch,
        }
    }

    /// The same scan as a trial of `recipe`.
    pub(crate) fn trying(self, recipe: Recipe, stage: Stage) -> Self {
        Self { recipe, stage, ..self }
    }

    /// Completes the recipe from the first rows, and counts the ids of all `sources` by it.
    /// `is_first` if no other ids came before. `on_head` is called when the first rows are known.
    pub(crate) fn run(
        mut self,
        is_first: bool,
        mut sources: impl Iterator<Item = Result<Source, Error>>,
        on_head: impl FnOnce(&Recipe, &Head),
    ) -> Result<Scanned, Error> {
        let mut plans = Vec::new();
        while self.head.sample.ids.len() < ENOUGH_IDS
            && plans.len() < MOST_INPUTS_SAMPLED
            && let Some(source) = sources.next()
        {
            let mut plan = Plan::new(source?, &mut self)?;
            self.head.sample.extend(plan.sample());
            plans.push(plan);
        }
        self.infer(is_first)?;
        on_head(&self.recipe, &self.head);
        let mut syntax = self.recipe.syntax()?;
        if let Some(clock) = &mut syntax.clock {
            clock.is_rhythm_open = self.stage != Stage::Only && self.told.every.is_none();
        }
        let mut accumulator = Accumulator::new(&self.recipe, self.bad_rows(), None, self.scratch);
        let read_all = || {
            for plan in plans {
                plan.read(&syntax, &mut accumulator, self.account)?;
            }
            sources.try_for_each(|source| {
                Plan::new(source?, &mut self)?.read(&syntax, &mut accumulator, self.account)
            })
        };
        match read_all() {
            Err(error @ Error::Stopped(_)) => return Err(error),
            // A bad row came first, and another reading may still cure both.
            Err(_) if accumulator.objection.is_some() => {}
            outcome => outcome?,
        }
        let objection = accumulator.objection.take();
        let timing = std::mem::take(&mut accumulator.timing);
        let Self { recipe, head, .. } = self;
        Ok(Scanned { recipe, tape: accumulator.finish()?, head, timing, objection })
    }

    /// Reads all `sources` once more by its complete recipe, and hands their rows to `examination`.
    pub(crate) fn examine(
        mut self,
        mut sources: impl Iterator<Item = Result<Source, Error>>,
        examination: Examination,
    ) -> Result<Examination, Error> {
        let syntax = self.recipe.syntax()?;
        let bad_rows = if self.reading.skip_bad { BadRows::Skip } else { BadRows::Fail };
        let mut accumulator =
            Accumulator::new(&self.recipe, bad_rows, Some(examination), self.scratch);
        sources.try_for_each(|source| {
            Plan::new(source?, &mut self)?.read(&syntax, &mut accumulator, self.account)
        })?;
        Ok(accumulator.examination.expect("it was given one"))
    }

    fn infer(&mut self, is_first: bool) -> Result<(), Error> {
        let sample = self.head.sample.texts();
        if self.reading.like.is_some() || sample.is_empty() {
            return Ok(());
        }
        match self.stage {
            Stage::Only => {
                self.recipe.infer(&sample, is_first)?;
                let notes = hints::on(&self.head.sample, &self.recipe, &self.told)?;
                notes.into_iter().for_each(|note| self.account.note(note));
            }
            Stage::FirstTrial => self.head.date_order = self.recipe.guess(&sample, is_first)?,
            Stage::Retrial => {}
        }
        Ok(())
    }

    fn bad_rows(&self) -> BadRows {
        match self.stage {
            _ if self.reading.skip_bad => BadRows::Skip,
            Stage::Only => BadRows::Fail,
            Stage::FirstTrial | Stage::Retrial => BadRows::Object,
        }
    }
}

//! All that has been seen, and how it was read: the thing that is saved, merged and reported on.

mod format;
mod merger;

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use hardnut_budget::Budget;
use hardnut_input::{Files, Message};

use format::{Header, is_summary};
use merger::Merger;

use crate::audit::Origin;
use crate::ids::Recipe;
use crate::inputs::{Inputs, data_files, fingerprinted};
use crate::judge::Judge;
use crate::read::{Account, Role, Scan};
use crate::spill::Scratch;
use crate::tape::Tape;
use crate::{Error, Every, InputFormat, List, Reading, Stats};

/// Which ids were seen, and how often. Memory is O(1): a large one lives in a temporary file.
#[derive(Clone)]
pub struct Summary {
    pub(crate) recipe: Recipe,
    pub(crate) tape: Tape,
    pub(crate) account: Account,
    /// `None` unless its reading was chosen on all its ids. If it was: the settings that would
    /// join its series, each with what it finds.
    pub(crate) joinings: Option<Vec<Message>>,
    /// Where its rows are, if they are to be read again.
    pub(crate) origin: Option<Arc<Origin>>,
    /// The ids at which the order falls, once that has been [checked](crate::check_order).
    pub(crate) falls: Option<Tape>,
}

/// A failure to read, with what had been found out before it.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct Unread {
    /// What went wrong.
    pub error: Error,
    /// How far reading had come.
    pub account: Box<Account>,
}

impl Summary {
    /// Reads the ids of all the `inputs`, of which any may be a folder or a saved summary.
    ///
    /// What `reading` leaves open is settled by how well each way explains all the rows, for which
    /// the inputs may be read several times. Up to 1 GiB of a pipe is kept for that.
    ///
    /// It takes O(n) time on n dense ids and O(n log n) on scattered ones. Memory stays within the
    /// budget's and some fixed buffers, except that a counter that wraps or restarts needs about
    /// 60 bytes for each series. What does not fit goes to unnamed temporary files.
    pub fn read(
        inputs: &[String],
        files: &dyn Files,
        reading: &Reading,
        budget: &Budget,
    ) -> Result<Self, Unread> {
        let mut account = Account::default();
        match gather(inputs, files, reading, &mut account, &Scratch::new(budget)) {
            Ok(summary) => Ok(summary),
            Err(error) => Err(Unread { error, account: Box::new(account) }),
        }
    }

    /// Writes it in a form that [`read`](Self::read) merges exactly, in any order, with others
    /// that were read alike. Messages call the output `name`.
    pub fn save(&self, name: &str, out: &mut dyn Write) -> Result<(), Error> {
        let Account { skipped, passed_over, filtered, blank, ignored, .. } = self.account;
        let recipe = self.recipe.clone();
        let header = Header { recipe, skipped, passed_over, filtered, blank, ignored };
        format::write(&header, &self.tape, name, out)
    }

    /// What reading found out, beside the ids.
    pub fn account(&self) -> &Account {
        &self.account
    }

    /// The columns, or parts of dates, by which its ids are grouped.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.recipe.keys()
    }

    /// Whether its counters may restart, so that a series has several runs.
    pub fn has_runs(&self) -> bool {
        self.recipe.restart.is_some()
    }

    /// How often a time is due, if its ids are dates or times.
    pub fn every(&self) -> Option<Every> {
        self.recipe.every
    }

    /// The base in which its counters are written, if that is not ten.
    pub fn radix(&self) -> Option<u32> {
        self.recipe.radix
    }

    /// What it has cost so far, reports included.
    pub fn stats(&self) -> Stats {
        self.tape.bytes.scratch.stats()
    }

    /// `list`, which is for this `role`. If the rows are kept, its fingerprint is taken.
    pub(crate) fn admit(&mut self, list: List, role: &'static str) -> Result<List, Error> {
        if !self.origin.as_ref().is_some_and(|origin| origin.reading.keeps_rows) {
            return Ok(list);
        }
        let source = fingerprinted(list.source, role, &mut self.account, &self.tape.bytes.scratch)?;
        Ok(List { source, ..list })
    }

    /// The ids of `list`, read as this summary's were as far as they allow.
    pub(crate) fn read_expected(&mut self, list: List) -> Result<Tape, Error> {
        let List { mut source, sheet } = self.admit(list, "expected")?;
        let file = source.name().to_owned();
        let scratch = &self.tape.bytes.scratch;
        let mut account = Account::default();
        let mut merger = Merger::new(self.recipe.clone(), scratch);
        let reading = Reading { sheet, ..Reading::default() };
        if is_summary(&mut source)? {
            merger.add_summary(source, &mut account)?;
        } else {
            merger.recipe.numbers_only = false;
            let scan = Scan::new(&reading, Role::Expected, &merger.recipe, &mut account, scratch);
            let scanned = scan.run(self.tape.is_empty(), std::iter::once(Ok(source)), |_, _| {})?;
            merger.recipe = scanned.recipe;
            merger.add_tape(scanned.tape)?;
        }
        if account.rows == 0 {
            return Err(Error::in_file(&file, "it lists no ids, so nothing would be expected"));
        }
        account.take_notes().into_iter().for_each(|note| self.account.note(note));
        let tape;
        (self.recipe, tape) = merger.finish()?;
        Ok(tape)
    }
}

impl fmt::Debug for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Summary")
            .field("recipe", &self.recipe)
            .field("account", &self.account)
            .finish_non_exhaustive()
    }
}

/// Summaries go first, since they tell how the other inputs are to be read.
fn gather(
    inputs: &[String],
    files: &dyn Files,
    reading: &Reading,
    account: &mut Account,
    scratch: &Scratch,
) -> Result<Summary, Error> {
    let mut merger = Merger::new(Recipe::of(reading)?, scratch);
    if let Some(name) = &reading.like {
        merger.impose(files.open(name)?)?;
    }
    let mut others = Inputs::new(files, Vec::new(), scratch);
    for given in inputs {
        for name in data_files(given, files, reading, account, scratch)? {
            scratch.budget().check()?;
            let mut source = files.open(&name)?;
            let is_saved = match reading.input_format {
                Some(InputFormat::Summary) => true,
                Some(InputFormat::I64Le | InputFormat::U64Le) => false,
                _ => is_summary(&mut source)?,
            };
            if !is_saved {
                others.push(&name, source, reading, account)?;
            } else if reading.keeps_rows {
                merger.add_summary(fingerprinted(source, "summary", account, scratch)?, account)?;
            } else {
                merger.add_summary(source, account)?;
            }
        }
    }
    reading.names.iter().try_for_each(|folder| others.push_names(folder, reading, account))?;
    let told = merger.recipe.clone();
    let summarised = account.rows;
    let is_first = summarised == 0;
    let mut joinings = None;
    let tape = if is_first && reading.like.is_none() {
        let decision = Judge::new(reading, &merger.recipe, &others, account, scratch).decide()?;
        merger.recipe = decision.recipe;
        joinings = Some(decision.joinings);
        decision.tape
    } else {
        others.expect_one_scan();
        let scan = Scan::new(reading, Role::Data, &merger.recipe, account, scratch);
        let scanned = scan.run(is_first, others.sources(), |_, _| {})?;
        merger.recipe = scanned.recipe;
        scanned.tape
    };
    let origin = (reading.keeps_rows || reading.order_by.is_some()).then(|| Origin {
        inputs: others.list,
        reading: reading.clone(),
        told,
        recipe: merger.recipe.clone(),
        rows: account.rows - summarised,
    });
    merger.add_tape(tape)?;
    let (recipe, tape) = merger.finish()?;
    // A rhythm that was found must suit a tolerance that was given.
    recipe.check()?;
    let origin = origin.map(Arc::new);
    Ok(Summary { recipe, tape, account: account.clone(), joinings, origin, falls: None })
}

//! All that has been seen, and how it was read: the thing that is saved, merged and reported on.

mod format;
mod merger;

use std::io::Write;

use hardnut_budget::Budget;
use hardnut_input::{Files, Source};

use format::{Header, is_summary};
use merger::Merger;

use crate::ids::Recipe;
use crate::read::{Account, Role, Scan};
use crate::spill::Scratch;
use crate::tape::Tape;
use crate::{Error, InputFormat, Reading, Stats};

/// Which ids were seen, and how often. Memory is O(1): a large one lives in a temporary file.
#[derive(Clone)]
pub struct Summary {
    pub(crate) recipe: Recipe,
    pub(crate) tape: Tape,
    pub(crate) account: Account,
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
    /// Reads the ids of all the `inputs`, of which any may be a saved summary.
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
            Ok((recipe, tape)) => Ok(Self { recipe, tape, account }),
            Err(error) => Err(Unread { error, account: Box::new(account) }),
        }
    }

    /// Writes it in a form that [`read`](Self::read) merges exactly, in any order, with others
    /// that were read alike. Messages call the output `name`.
    pub fn save(&self, name: &str, out: &mut dyn Write) -> Result<(), Error> {
        let Account { skipped, passed_over, .. } = self.account;
        let header = Header { recipe: self.recipe.clone(), skipped, passed_over };
        format::write(&header, &self.tape, name, out)
    }

    /// What reading found out, beside the ids.
    pub fn account(&self) -> &Account {
        &self.account
    }

    /// What it has cost so far, reports included.
    pub fn stats(&self) -> Stats {
        self.tape.bytes.scratch.stats()
    }

    /// The ids of `source`, read as this summary's were as far as they allow.
    pub(crate) fn read_expected(&mut self, source: Source) -> Result<Tape, Error> {
        let (file, mut source) = (source.name().to_owned(), source);
        let (scratch, mut account) = (&self.tape.bytes.scratch, Account::default());
        let mut merger = Merger::new(self.recipe.clone(), scratch);
        let reading = Reading::default();
        if is_summary(&mut source)? {
            merger.add_summary(source, &mut account)?;
        } else {
            let (recipe, account) = (&mut merger.recipe, &mut account);
            recipe.numbers_only = false;
            let scan = Scan { reading: &reading, role: Role::Expected, recipe, account, scratch };
            let tape = scan.run(self.tape.is_empty(), std::iter::once(Ok(source)))?;
            merger.add_tape(tape)?;
        }
        if account.rows == 0 {
            return Err(Error::in_file(&file, "it lists no ids, so nothing would be expected"));
        }
        account.notes.into_iter().for_each(|note| self.account.note(note));
        let tape;
        (self.recipe, tape) = merger.finish()?;
        Ok(tape)
    }
}

/// Summaries go first, since they tell how the other inputs are to be read.
fn gather(
    inputs: &[String],
    files: &dyn Files,
    reading: &Reading,
    account: &mut Account,
    scratch: &Scratch,
) -> Result<(Recipe, Tape), Error> {
    let mut merger = Merger::new(Recipe::of(reading)?, scratch);
    if let Some(name) = &reading.like {
        merger.impose(files.open(name)?)?;
    }
    let mut others = Vec::new();
    for name in inputs {
        scratch.budget().check()?;
        let mut source = files.open(name)?;
        let is_saved = match reading.input_format {
            Some(InputFormat::Summary) => true,
            Some(InputFormat::I64Le | InputFormat::U64Le) => false,
            _ => is_summary(&mut source)?,
        };
        if is_saved {
            merger.add_summary(source, account)?;
        } else {
            // A pipe must be kept, but thousands of files cannot all stay open.
            others.push((name, source.store().is_none().then_some(source)));
        }
    }
    let sources =
        others.into_iter().map(|(name, kept)| Ok(kept.map_or_else(|| files.open(name), Ok)?));
    let is_first = account.rows == 0;
    let scan = Scan { reading, role: Role::Data, recipe: &mut merger.recipe, account, scratch };
    let tape = scan.run(is_first, sources)?;
    merger.add_tape(tape)?;
    merger.finish()
}

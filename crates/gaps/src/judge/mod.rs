//! Choosing among the ways in which an input could be read.
//!
//! The first rows only suggest a reading. It is tried on the whole input, and so is each rival that
//! could explain the input as well, by the measure of [`Fit`]. A clear winner is taken and named.
//! Where rivals remain and their answers differ, the user is asked. Since only whole trials are
//! compared, the verdict does not depend on the order of the rows; and since a rival that cannot win
//! is ruled out by a bound, most inputs are read just once.

mod census;
mod columns;
mod counters;
mod joining;
mod rhythm;
mod runs;
mod times;

use std::collections::BTreeSet;
use std::rc::Rc;

use hardnut_budget::format_size;
use hardnut_input::{Message, Setting, message};

use crate::InputFormat::{I64Le, U64Le};
use crate::fit::{Fit, Grade};
use crate::ids::{Recipe, digit_runs, shape_of};
use crate::inputs::{self, Inputs};
use crate::read::{Account, Head, Preview, Role, Sample, Scan, Scanned, Stage, hints};
use crate::spill::Scratch;
use crate::tape::Tape;
use crate::time::{self, Timing};
use crate::{Error, Reading};

/// No trial starts after this many scans, unless they have read fewer rows than this in all. So a
/// huge input costs a bounded multiple of one scan, and a small one may try many more readings.
const MOST_SCANS: u32 = 10;
const ROWS_TRIED_FREELY: u64 = 10_000_000;
/// A scan of a short input has a cost too. Counted as this many rows, 200 of them end the trials.
const LEAST_ROWS_OF_A_SCAN: u64 = ROWS_TRIED_FREELY / 200;

/// The reading that has won.
pub(crate) struct Decision {
    pub recipe: Recipe,
    pub tape: Tape,
    /// The settings that would join its series, each with what it finds.
    pub joinings: Vec<Message>,
}

pub(crate) struct Judge<'a> {
    reading: &'a Reading,
    /// The options that were given.
    told: &'a Recipe,
    inputs: &'a Inputs<'a>,
    /// That of the scan under way, so that it is at hand if a limit ends that.
    account: &'a mut Account,
    /// As it stood before the first scan.
    opening_account: Account,
    scratch: &'a Scratch,
    scans: u32,
    /// By all scans together, each counting for at least [`LEAST_ROWS_OF_A_SCAN`].
    rows_scanned: u64,
    /// What would ask for the readings that could not be tried.
    untried: Vec<Setting>,
}

/// One reading of the whole input.
struct Trial {
    recipe: Recipe,
    tape: Tape,
    account: Account,
    fit: Fit,
    timing: Timing,
    sample: Rc<Sample>,
    /// Why this reading gives no answer: a bad row, or a question.
    objection: Option<Error>,
    /// No grade above this counts, where the reading is a stretch.
    most: Grade,
    /// What to tell the user of the choices that led to it.
    notes: Vec<Message>,
    /// See [`Decision::joinings`].
    joinings: Vec<Message>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(
        reading: &'a Reading,
        told: &'a Recipe,
        inputs: &'a Inputs<'a>,
        account: &'a mut Account,
        scratch: &'a Scratch,
    ) -> Self {
        Self {
            reading,
            told,
            inputs,
            opening_account: account.clone(),
            account,
            scratch,
            scans: 0,
            rows_scanned: 0,
            untried: Vec::new(),
        }
    }

    /// Reads the inputs in the way that explains them best, and leaves its account.
    pub(crate) fn decide(mut self) -> Result<Decision, Error> {
        let mut first = self.scan(self.told.clone(), Stage::FirstTrial)?;
        if first.head.sample.ids.is_empty() {
            first = self.sample_late_ids(first)?;
        }
        if self.is_beyond_doubt(&first) {
            self.add_notes(&first.head.sample, &first.recipe, Vec::new())?;
            return Ok(Decision { recipe: first.recipe, tape: first.tape, joinings: Vec::new() });
        }
        let mut winner = match first.head.candidates.take() {
            Some((candidates, index)) => self.settle_column(&candidates, index, first)?,
            None => self.settle_ids(first)?,
        };
        self.own_up_to_untried(&mut winner);
        *self.account = winner.account;
        if let Some(objection) = winner.objection {
            return Err(objection);
        }
        self.add_notes(&winner.sample, &winner.recipe, winner.notes)?;
        Ok(Decision { recipe: winner.recipe, tape: winner.tape, joinings: winner.joinings })
    }

    /// Where the first ids lie beyond the first rows, as a pattern's may, they have been read as
    /// counters without a guess. Those then serve as the sample.
    fn sample_late_ids(&mut self, mut first: Scanned) -> Result<Scanned, Error> {
        let is_text = !matches!(self.reading.input_format, Some(I64Le | U64Le));
        if !is_text || self.told.every.is_some() || self.told.radix.is_some() {
            return Ok(first);
        }
        first.head.sample = Sample::of_labelled(&first.tape)?;
        let mut recipe = first.recipe.clone();
        first.head.date_order = recipe.guess(&first.head.sample.texts(), true)?;
        let Some(every) = recipe.every.filter(|_| !first.head.sample.ids.is_empty()) else {
            return Ok(first);
        };
        match self.scan_again(recipe, Stage::Retrial, every.setting())? {
            Some(dated) => Ok(Scanned { head: first.head, ..dated }),
            None => Err(self.contradiction(every.setting())),
        }
    }

    /// Whether no rival is conceivable, so that even the fit need not be measured.
    fn is_beyond_doubt(&self, first: &Scanned) -> bool {
        let is_clean = first.objection.is_none() && self.account.skipped == 0;
        let has_no_text = first.head.sample.ids.is_empty() && first.objection.is_none();
        has_no_text || (is_clean && are_plain_numbers(&first.recipe, &first.head))
    }

    /// The best reading of the ids that `first` has read.
    fn settle_ids(&mut self, mut first: Scanned) -> Result<Trial, Error> {
        let sample = Rc::new(std::mem::take(&mut first.head.sample));
        let head = std::mem::take(&mut first.head);
        let trial = self.weigh(first, sample)?;
        match trial.recipe.every {
            Some(_) => self.settle_times(trial, head),
            None => self.settle_counters(trial),
        }
    }

    /// Reads the ids of `rival` again by `recipe`, which the user could ask for with `setting`;
    /// `None` if there can be no more scans.
    fn retry(
        &mut self,
        rival: &Trial,
        recipe: Recipe,
        setting: Setting,
    ) -> Result<Option<Trial>, Error> {
        let Some(scanned) = self.scan_again(recipe, Stage::Retrial, setting)? else {
            return Ok(None);
        };
        let trial = self.weigh(scanned, rival.sample.clone())?;
        Ok(Some(Trial { most: rival.most, notes: rival.notes.clone(), ..trial }))
    }

    /// The same, where `trial` is known to be wrong: it stands only as a question.
    fn correct(&mut self, trial: Trial, recipe: Recipe, setting: Setting) -> Result<Trial, Error> {
        if let Some(corrected) = self.retry(&trial, recipe, setting.clone())? {
            return Ok(corrected);
        }
        Ok(Trial { objection: Some(self.contradiction(setting)), ..trial })
    }

    /// The question where the input would have to be read again with `setting`, and cannot be.
    fn contradiction(&self, setting: Setting) -> Error {
        let doubt = format!("later rows contradict the first, and {}", self.why_no_more_scans());
        Error::ReadingUnclear { doubt, choices: vec![setting.into()] }
    }

    fn scan_again(
        &mut self,
        recipe: Recipe,
        stage: Stage,
        setting: Setting,
    ) -> Result<Option<Scanned>, Error> {
        if self.has_scanned_enough() || !self.inputs.rewind()? {
            self.untried.push(setting);
            return Ok(None);
        }
        self.scan(recipe, stage).map(Some)
    }

    fn scan(&mut self, recipe: Recipe, stage: Stage) -> Result<Scanned, Error> {
        self.account.clone_from(&self.opening_account);
        let on_head = |recipe: &Recipe, head: &Head| {
            if !foresees_doubt(self.told, recipe, head) {
                self.inputs.expect_one_scan();
            }
        };
        let scan = Scan::new(self.reading, Role::Data, self.told, self.account, self.scratch);
        let scanned = scan.trying(recipe, stage).run(true, self.inputs.sources(), on_head)?;
        self.scans += 1;
        self.rows_scanned += self.account.rows.max(LEAST_ROWS_OF_A_SCAN);
        Ok(scanned)
    }

    /// Measures the scan that has just ended.
    fn weigh(&mut self, scanned: Scanned, sample: Rc<Sample>) -> Result<Trial, Error> {
        let Scanned { recipe, tape, timing, objection, .. } = scanned;
        let mut fit = Fit::of(&tape, &recipe)?;
        fit.unread = self.account.skipped;
        Ok(Trial {
            recipe,
            tape,
            account: self.account.clone(),
            fit,
            timing,
            sample,
            objection,
            most: Grade::Full,
            notes: Vec::new(),
            joinings: Vec::new(),
        })
    }

    fn has_scanned_enough(&self) -> bool {
        self.scans >= MOST_SCANS && self.rows_scanned >= ROWS_TRIED_FREELY
    }

    fn why_no_more_scans(&self) -> String {
        if self.has_scanned_enough() {
            return "there are too many ways to read them".to_owned();
        }
        let limit = format_size(inputs::MOST_RECORDED_BYTES);
        format!("this pipe cannot be read again (up to {limit} is kept, where a doubt is foreseen)")
    }

    /// A winner that has not met all its rivals stands only if it explains the input well.
    fn own_up_to_untried(&mut self, winner: &mut Trial) {
        let choices: Vec<Message> = self.untried.drain(..).map(Message::from).collect();
        if choices.is_empty() || winner.objection.is_some() {
            return;
        }
        let doubt = format!("not every reading was tried, since {}", self.why_no_more_scans());
        if winner.fit.is_mostly_full() {
            winner.notes.push(message!("{doubt}: ", Message::join(choices, ", ")));
        } else {
            winner.objection = Some(Error::ReadingUnclear { doubt, choices });
        }
    }

    fn add_notes(
        &mut self,
        sample: &Sample,
        recipe: &Recipe,
        choices: Vec<Message>,
    ) -> Result<(), Error> {
        let of_files = self.account.take_notes();
        let hints = match sample.ids.is_empty() {
            true => Vec::new(),
            false => hints::on(sample, recipe, self.told)?,
        };
        self.account.always_note(choices.into_iter().chain(hints).chain(of_files));
        Ok(())
    }
}

impl Trial {
    fn grade(&self) -> Grade {
        self.fit.grade(&self.recipe).min(self.most)
    }

    /// Whether its first rows leave hope that `recipe` makes a sequence of its ids. Where those are
    /// all its rows, a trial costs no more than this would.
    fn is_worth_trying(&self, recipe: &Recipe) -> Result<bool, Error> {
        let all_rows = self.fit.rows + self.fit.unread;
        if all_rows <= self.sample.ids.len() as u64 {
            return Ok(true);
        }
        let preview = Preview::of(&self.sample.texts(), &self.sample.groups, recipe)?;
        Ok(preview.hope(all_rows) >= Grade::NearlyFull)
    }

    fn noting(mut self, note: Message) -> Self {
        self.notes.push(note);
        self
    }

    /// The same trial with a question, unless it has met a bad row.
    fn asking(mut self, doubt: String, choices: Vec<Message>) -> Self {
        debug_assert!(!choices.is_empty(), "a question needs an answer that can be given");
        self.objection.get_or_insert(Error::ReadingUnclear { doubt, choices });
        self
    }

    /// One of its ids, in quotes.
    fn example(&self) -> String {
        hardnut_input::quoted(self.sample.ids.first().map_or("", String::as_str))
    }
}

/// Whether the first rows, from which `recipe` was guessed, make a second scan at all likely.
fn foresees_doubt(told: &Recipe, recipe: &Recipe, head: &Head) -> bool {
    let sample = head.sample.texts();
    let is_simple_code = || {
        let shapes: BTreeSet<String> = sample.iter().map(|id| shape_of(id)).collect();
        let has_one_run = |shape: &String| digit_runs(shape).len() == 1;
        shapes.len() == 1 && shapes.iter().all(has_one_run) && !time::could_be_dates(&sample)
    };
    if head.candidates.is_some() {
        true
    } else if recipe.every.is_some() {
        told.every.is_none() || head.date_order.is_some() || !head.times_of_day.is_empty()
    } else {
        !(sample.is_empty() || are_plain_numbers(recipe, head) || is_simple_code())
    }
}

/// Whether the first rows are numbers in a known column, and no dates.
fn are_plain_numbers(recipe: &Recipe, head: &Head) -> bool {
    recipe.numbers_only && head.candidates.is_none() && !time::could_be_dates(&head.sample.texts())
}

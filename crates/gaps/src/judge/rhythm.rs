//! How often some times are due, where the user has not said.
//!
//! Their *grain* is the longest usual interval to which all of them keep. A reading at the grain
//! loses nothing, so it comes first, and the coarser rhythms are measured on its tape.
//!
//! A logger that is due on the minute writes `:59` as often as `:01`. So where the times keep near
//! the starts of a coarser rhythm, that is also measured with a [`Tolerance`].

use hardnut_input::{Message, message};

use super::{Judge, Trial};
use crate::fit::{CLEAR_MARGIN, Fit, Grade, MOST_REPETITION, RIVAL_RATIO};
use crate::ids::Recipe;
use crate::time::{Coarser, coarser_rhythms};
use crate::{Error, Every, Tolerance};

/// Fewer times than this may be evenly spaced by chance.
const TIMES_FOR_A_STRIDE: u64 = 4;
/// A coarser rhythm is taken unasked only if this share of its periods have a time. That is more
/// than other readings need, since it drops what the times say within a period.
const FILL_OF_A_COARSER_RHYTHM: f64 = 0.8;

/// Times keep near the starts of their periods if at most one in so many does not. By chance, a
/// half of them would at best.
const TIMES_FOR_ONE_STRAGGLER: u64 = 10;

/// A coarser rhythm, and how well it explains the times.
struct Rival {
    every: Every,
    tolerance: Option<Tolerance>,
    fit: Fit,
}

impl Judge<'_> {
    pub(super) fn settle_rhythm(&mut self, first: Trial) -> Result<Trial, Error> {
        if self.told.every.is_some() || first.fit.rows == 0 {
            return Ok(first);
        }
        let fine = self.at_grain(first)?;
        let (Some(grain), None) = (fine.recipe.every, &fine.objection) else { return Ok(fine) };
        if let Some(every) = stride_of(&fine, grain)? {
            return self.at_rhythm(fine, every);
        }
        let is_kept = !grain.is_within_day() || often_follow_on(&fine.fit);
        if let Some(Rival { every, tolerance, fit }) = best_coarser(&fine, grain)? {
            let is_clearly_better = fit.is_clearly_better_than(&fine.fit);
            let is_punctual = tolerance.is_some() && fit.repetition() <= MOST_REPETITION;
            if is_clearly_better && (is_punctual || is_one_in_each(&fit)) {
                return match tolerance {
                    Some(tolerance) => self.with_tolerance(fine, every, tolerance),
                    None => self.at_rhythm(fine, every),
                };
            } else if is_clearly_better || (is_kept && grain.is_within_day()) {
                let doubt = format!("times like {} keep no single rhythm", fine.example());
                let coarser =
                    [every.setting()].into_iter().chain(tolerance.map(Tolerance::setting));
                let choices =
                    vec![fit.offer(Message::together(coarser)), fine.fit.offer(grain.setting())];
                return Ok(Trial { fit, ..fine }.asking(doubt, choices));
            }
        }
        if is_kept {
            return Ok(fine);
        }
        let example = fine.sample.ids.first().cloned().unwrap_or_default();
        let objection = Some(Error::RhythmUnclear(example));
        Ok(Trial { objection, most: Grade::Repetitive, ..fine })
    }

    /// Fine fractions of a second are jitter, as long as few seconds have two times.
    fn at_grain(&mut self, mut trial: Trial) -> Result<Trial, Error> {
        let grain = trial.timing.grain();
        let fills_grain = trial.recipe.every == Some(grain) && trial.fit.is_mostly_full();
        if let Some(whole) = trial.timing.grain_without_jitter().filter(|_| !fills_grain) {
            trial = self.at_rhythm(trial, whole)?;
            let is_open = trial.recipe.tolerance.is_none() && trial.objection.is_none();
            if is_open && trial.timing.straddles_seconds() && trial.fit.duplicates() > 0 {
                trial = self.try_fraction_early(trial)?;
            }
            if trial.fit.repetition() <= MOST_REPETITION {
                return Ok(trial);
            }
        }
        self.at_rhythm(trial, grain)
    }

    /// `trial`, which counts seconds, with a tolerance if that leaves fewer flaws.
    fn try_fraction_early(&mut self, trial: Trial) -> Result<Trial, Error> {
        let Some(tolerance) = Tolerance::usual(Every::SECOND, Every::MILLISECOND) else {
            return Ok(trial);
        };
        let recipe = Recipe { tolerance: Some(tolerance), ..trial.recipe.clone() };
        Ok(match self.retry(&trial, recipe, tolerance.setting())? {
            Some(rival) if rival.fit.flaws() < trial.fit.flaws() => {
                rival.noting(note_on(tolerance))
            }
            _ => trial,
        })
    }

    fn with_tolerance(
        &mut self,
        trial: Trial,
        every: Every,
        tolerance: Tolerance,
    ) -> Result<Trial, Error> {
        let recipe =
            Recipe { every: Some(every), tolerance: Some(tolerance), ..trial.recipe.clone() };
        Ok(self.correct(trial, recipe, every.setting())?.noting(note_on(tolerance)))
    }

    fn at_rhythm(&mut self, trial: Trial, every: Every) -> Result<Trial, Error> {
        if trial.recipe.every == Some(every) || trial.objection.is_some() {
            return Ok(trial);
        }
        let recipe = Recipe { every: Some(every), ..trial.recipe.clone() };
        self.correct(trial, recipe, every.setting())
    }
}

fn note_on(tolerance: Tolerance) -> Message {
    message!(
        "the times jitter, so one that is a little early counts for the next period, as with ",
        tolerance.setting()
    )
}

/// The multiple of `grain`, such as six hours, that all the times keep and mostly fill.
fn stride_of(fine: &Trial, grain: Every) -> Result<Option<Every>, Error> {
    let Fit { present, spacing, .. } = fine.fit;
    let is_open = grain.is_within_day() && fine.recipe.step.is_none();
    if !is_open || spacing < 2 || present < TIMES_FOR_A_STRIDE {
        return Ok(None);
    }
    let strided = Recipe { step: spacing.try_into().ok(), ..fine.recipe.clone() };
    let is_filled = Fit::of(&fine.tape, &strided)?.is_mostly_full();
    Ok(grain.times(spacing).filter(|_| is_filled))
}

/// Whether at least a quarter of the neighbouring times are in neighbouring slots. Times with
/// jitter fit a short interval, but are seldom that close.
fn often_follow_on(fit: &Fit) -> bool {
    // A series of n times has n − 1 intervals, and each gap lies in one of its own.
    let intervals = fit.present - fit.series;
    debug_assert!(fit.gaps <= intervals);
    4 * (intervals - fit.gaps) >= intervals
}

/// Whether nearly every period has a time, and none has two, as with a job that takes a while.
fn is_one_in_each(fit: &Fit) -> bool {
    fit.duplicates() == 0 && fit.fill() >= FILL_OF_A_COARSER_RHYTHM
}

/// The coarser rhythm with the fewest flaws, if it is a rival of the `grain` that `fine` has read.
fn best_coarser(fine: &Trial, grain: Every) -> Result<Option<Rival>, Error> {
    // A coarser rhythm can save only breaks, so here none could be clearly better.
    if fine.fit.breaks() < CLEAR_MARGIN {
        return Ok(None);
    }
    let mut best = None;
    let mut to_beat = RIVAL_RATIO * fine.fit.flaws();
    for coarser in coarser_rhythms(grain) {
        let rival = measure(fine, grain, coarser)?;
        // A still coarser rhythm has no fewer duplicates.
        if rival.fit.duplicates() as f64 > to_beat {
            break;
        } else if rival.fit.flaws() < to_beat && rival.fit.is_mostly_full() {
            to_beat = rival.fit.flaws();
            best = Some(rival);
        }
    }
    Ok(best)
}

/// The times of `fine` in a `coarser` rhythm, with a tolerance if they call for one.
fn measure(fine: &Trial, grain: Every, coarser: Coarser) -> Result<Rival, Error> {
    let fit_with =
        |delay| Fit::of_slots(&fine.tape, &fine.recipe, |it| coarser.slot_of(it + delay));
    let strict = Rival { every: coarser.every, tolerance: None, fit: fit_with(0)? };
    let usual = Tolerance::usual(coarser.every, grain).filter(|_| fine.recipe.tolerance.is_none());
    let Some(tolerance) = usual.filter(|_| strict.fit.flaws() > 0.0) else { return Ok(strict) };
    let slack = tolerance.in_slots(grain);
    if !keep_near_starts(fine, coarser, slack)? {
        return Ok(strict);
    }
    let tolerant = Rival { tolerance: Some(tolerance), fit: fit_with(slack)?, ..strict };
    Ok(if tolerant.fit.flaws() < strict.fit.flaws() { tolerant } else { strict })
}

/// Whether nearly all the times of `fine` lie within `slack` of the start of a `coarser` period.
fn keep_near_starts(fine: &Trial, coarser: Coarser, slack: i128) -> Result<bool, Error> {
    let mut stragglers = 0;
    let mut cursor = fine.tape.cursor();
    while cursor.next_series()?.is_some() {
        while let Some(run) = cursor.next_run()? {
            let is_near =
                coarser.slot_of(run.last - slack - 1) < coarser.slot_of(run.first + slack);
            stragglers += if is_near { 0 } else { run.len() as u64 };
            if stragglers > fine.fit.present / TIMES_FOR_ONE_STRAGGLER {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

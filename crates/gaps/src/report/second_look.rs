//! What the series of a report say about how their ids were read.

use std::collections::{BTreeMap, BTreeSet};

use hardnut_input::{Message, Setting, message, quoted};

use super::{Counts, Kind, Series};
use crate::Error;
use crate::ids::{Recipe, digit_runs, is_date_run, shape_of};

// These bound its memory. What lies beyond them is not compared, which can lose a note or a
// question, and changes no count.
const MOST_SHAPES: usize = 256;
const MOST_SPELLINGS: usize = 4096;
const MOST_REMEMBERED_VALUES: usize = 200_000;

/// Compares the series whose ids have the same shape, in bounded memory.
#[derive(Default)]
pub(super) struct SecondLook {
    /// By shape, and by the run that is the counter, from 0.
    shapes: BTreeMap<(String, usize), SeriesOfShape>,
    /// How many values the `others` of all shapes hold.
    remembered: usize,
    /// The ids that are alone in their series, and so can show no gap.
    lonely: u128,
    /// The names of the first series, by their letters and digits in lower case.
    spellings: BTreeMap<String, String>,
    /// The first two names that differ only in case or punctuation.
    near_twins: Option<[String; 2]>,
}

/// The sum of the series that have one shape and one counter.
struct SeriesOfShape {
    example: String,
    /// The distinct values of each run of digits but the counter, dates left out.
    others: Vec<BTreeSet<u64>>,
    /// The extent of the counter.
    lowest: i128,
    highest: i128,
    present: u128,
    missing: u128,
    series: u64,
    /// That of the first series.
    group: Option<String>,
    /// Whether each series has started above the end of the one before.
    is_one_sequence: bool,
}

impl SecondLook {
    pub(super) fn add(&mut self, series: &Series) {
        let has_digits = |text: &str| text.bytes().any(|byte| byte.is_ascii_digit());
        let Some((first, last)) = series.present else { return };
        self.lonely += u128::from(series.range == Some((first, first)));
        self.compare_spelling(series);
        if series.run > 1
            || series.clock.is_some()
            || !(has_digits(&series.prefix) || has_digits(&series.suffix))
        {
            return;
        }
        let id = series.spell(first);
        let counter = digit_runs(&series.prefix).len();
        let runs = digit_runs(&id);
        let key = (shape_of(&id), counter);
        if self.shapes.len() == MOST_SHAPES && !self.shapes.contains_key(&key) {
            return;
        }
        let shape = self.shapes.entry(key).or_insert_with(|| SeriesOfShape {
            example: id.clone(),
            others: vec![BTreeSet::new(); runs.len()],
            lowest: first,
            highest: i128::MIN,
            present: 0,
            missing: 0,
            series: 0,
            group: series.group.clone(),
            is_one_sequence: true,
        });
        shape.is_one_sequence &= first > shape.highest && shape.group == series.group;
        shape.lowest = shape.lowest.min(first);
        shape.highest = shape.highest.max(last);
        shape.present += series.counts.present_count;
        shape.missing += series.counts.missing_count;
        shape.series += 1;
        for (index, (run, values)) in runs.iter().zip(&mut shape.others).enumerate() {
            if index != counter
                && self.remembered < MOST_REMEMBERED_VALUES
                && !is_date_run(&id, &runs, index)
            {
                let is_new = id[run.clone()].parse().is_ok_and(|value| values.insert(value));
                self.remembered += usize::from(is_new);
            }
        }
    }

    fn compare_spelling(&mut self, Series { name, prefix, suffix, .. }: &Series) {
        let is_bare = prefix.is_empty() && suffix.is_empty();
        if is_bare || self.near_twins.is_some() || self.spellings.len() == MOST_SPELLINGS {
            return;
        }
        let mut key = name.to_lowercase();
        key.retain(|character| character.is_alphanumeric() || character == '#');
        let earlier = self.spellings.entry(key).or_insert_with(|| name.clone());
        self.near_twins = (earlier != name).then(|| [earlier.clone(), name.clone()]);
    }

    /// Fails if some run of digits has more distinct values than the counter can have, unless that
    /// counter makes series of some length with few gaps.
    pub(super) fn confirm_counters(&self) -> Result<(), Error> {
        for ((_, counter), shape) in &self.shapes {
            // Three ids to a series on average, and under a third of the span missing.
            if shape.present >= 3 * u128::from(shape.series) && shape.missing < shape.present / 2 {
                continue;
            }
            // The counter's values are not kept, but it has no more than its ids or its extent.
            let at_most = shape.present.min(shape.highest.abs_diff(shape.lowest) + 1);
            if let Some(rival) =
                shape.others.iter().position(|values| values.len() as u128 > at_most)
            {
                let example = shape.example.clone();
                return Err(Error::CounterUnclear {
                    example,
                    chosen: counter + 1,
                    rival: rival + 1,
                });
            }
        }
        Ok(())
    }

    /// Fails if nothing was found, and hardly anything could have been. `joinings` are the
    /// settings that have been tried against that.
    pub(super) fn refuse_if_blind(
        &self,
        totals: &Counts,
        recipe: &Recipe,
        joinings: &[Message],
    ) -> Result<(), Error> {
        let has_findings = Kind::FINDINGS.into_iter().any(|kind| totals.of(kind) > 0);
        // Small groups are the user's own choice, as long as some have two ids.
        let is_chosen = recipe.by.is_some() && self.lonely < totals.present_count;
        let Some(doubt) = self.blindness(totals).filter(|_| !has_findings && !is_chosen) else {
            return Ok(());
        };
        let [column, counter, pattern] = ["column", "counter", "pattern"].map(Setting::named);
        let [from, to, expected] = ["from", "to", "expected"].map(Setting::named);
        let mut choices = joinings.to_vec();
        choices.extend([
            message!(column, ", ", counter, " or ", pattern, " to single out the counter"),
            message!(from, " and ", to, ", or ", expected, ", to say what should be there"),
        ]);
        Err(Error::ReadingUnclear { doubt, choices })
    }

    pub(super) fn doubt(&self, totals: &Counts) -> Option<Message> {
        let blindness = self.blindness(totals)?;
        let [column, pattern] = ["column", "pattern"].map(Setting::named);
        let settings = message!(column, ", ", pattern, " or ", Setting::on("one_series"));
        Some(message!("{blindness}; ", settings, " may single out the counter"))
    }

    /// The doubt, if more than three quarters of the ids are alone in their series. One or two such
    /// ids are just a short list.
    fn blindness(&self, totals: &Counts) -> Option<String> {
        let ids = totals.present_count;
        (self.lonely > 2 && 4 * self.lonely > 3 * ids).then(|| {
            format!(
                "{} of the {ids} ids are alone in their series, where no gap can show",
                self.lonely
            )
        })
    }

    pub(super) fn slip(&self) -> Option<Message> {
        let [one, other] = self.near_twins.as_ref()?.each_ref().map(|name| quoted(name));
        Some(message!(
            "{one} and {other} count as two series; if they are one, spell them alike, or add ",
            Setting::on("one_series")
        ))
    }

    pub(super) fn advice(&self) -> Option<Message> {
        let shape = self.shapes.values().find(|shape| shape.is_one_sequence && shape.series > 1)?;
        let series = shape.series;
        let example = quoted(&shape.example);
        Some(message!(
            "the {series} series like {example} follow one another without overlap; if they share \
             one counter, ",
            Setting::on("one_series"),
            " also finds the ids that are missing between them"
        ))
    }
}

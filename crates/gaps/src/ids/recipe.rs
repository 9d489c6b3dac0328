//! How a set of ids was read: the options that were given, and what was inferred for the rest.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Counters, Syntax, shape_of};
use crate::time::{self, Clock, Every};
use crate::{Error, Reading};

/// A summary stores it, so that only ids that were read alike are merged.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    pub column: Option<String>,
    pub by: Option<String>,
    pub pattern: Option<String>,
    pub counter: Option<usize>,
    pub one_series: bool,
    pub step: Option<u64>,
    pub wrap: Option<u64>,
    pub restart: Option<u64>,
    pub every: Option<Every>,
    pub tz: Option<String>,
    pub date_format: Option<String>,
    pub day_first: Option<bool>,
    pub numbers_only: bool,
    pub counters: Counters,
}

impl Recipe {
    pub(crate) fn of(reading: &Reading) -> Result<Self, Error> {
        let tz = reading.tz.as_deref().map(|name| time::zone(name).map(|(name, _)| name));
        let recipe = Self {
            column: reading.column.clone(),
            by: reading.by.clone(),
            pattern: reading.pattern.clone(),
            counter: reading.counter,
            one_series: reading.one_series,
            step: reading.step.filter(|&step| step != 1),
            wrap: reading.wrap,
            restart: reading.restart,
            every: reading.every,
            tz: tz.transpose()?,
            date_format: reading.date_format.clone(),
            ..Self::default()
        };
        recipe.syntax().map(|_| recipe)
    }

    /// It fails if the options make no sense together.
    pub(crate) fn syntax(&self) -> Result<Syntax, Error> {
        let counter = self.counter.map(|counter| counter as u64);
        for (option, value, least) in
            [("step", self.step, 1), ("wrap", self.wrap, 2), ("counter", counter, 1)]
        {
            if let Some(value) = value.filter(|&value| value < least) {
                return Err(Error::option(option, value, format!("it must be at least {least}")));
            }
        }
        if let Some(every) = self.every {
            let clashes = [("wrap", self.wrap), ("restart", self.restart), ("counter", counter)];
            if let Some((option, _)) = clashes.iter().find(|(_, value)| value.is_some()) {
                return Err(Error::Conflict(option, "every"));
            } else if every.is_weekday() && self.step.is_some() {
                return Err(Error::Conflict("step", "every weekday"));
            }
        }
        Ok(Syntax {
            clock: self.every.map(|every| Clock::new(every, self)).transpose()?,
            counters: self.counters.clone(),
            counter: self.counter,
            numbers_only: self.numbers_only,
            one_series: self.one_series,
            wrap: self.wrap,
        })
    }

    /// Settles from the first ids what is still open. `is_first` if no other ids came before.
    pub(crate) fn infer(&mut self, sample: &[&str], is_first: bool) -> Result<(), Error> {
        let is_counter = self.counter.is_some() || self.wrap.or(self.restart).is_some();
        if self.every.is_some() || (is_first && !is_counter && time::are_dates(sample, self)) {
            return time::infer(sample, self);
        } else if let Some(date) = time::short_date(sample).filter(|_| is_first && !is_counter) {
            return Err(Error::YearUnclear(date.to_owned()));
        }
        self.counters.absorb(Counters::infer(sample.iter().copied()));
        self.numbers_only =
            (is_first || self.numbers_only) && self.counter.is_none() && are_numbers(sample);
        Ok(())
    }

    /// Takes the options of `other` where it has none.
    pub(crate) fn adopt(&mut self, other: &Self) {
        self.column = self.column.take().or(other.column.clone());
        self.by = self.by.take().or(other.by.clone());
        self.pattern = self.pattern.take().or(other.pattern.clone());
        self.counter = self.counter.or(other.counter);
        self.one_series |= other.one_series;
        self.step = self.step.or(other.step);
        self.wrap = self.wrap.or(other.wrap);
        self.restart = self.restart.or(other.restart);
        self.every = self.every.or(other.every);
        self.tz = self.tz.take().or(other.tz.clone());
        self.numbers_only = other.numbers_only;
    }

    /// The first option that it has and `other` has not, as each would be typed.
    pub(crate) fn difference(&self, other: &Self) -> Option<[String; 2]> {
        fn differ<T: PartialEq + Display>(
            option: &str,
            pair: [Option<T>; 2],
        ) -> Option<[String; 2]> {
            (pair[0] != pair[1]).then(|| {
                pair.map(|value| match value {
                    Some(value) => format!("--{option} {value}").trim_end().to_owned(),
                    None => format!("no --{option}"),
                })
            })
        }
        let both = [self, other];
        // A number and a name may mean the same column, and a list of ids has no column.
        let name = |it: &Self| it.column.clone().filter(|name| name.parse::<usize>().is_err());
        let columns = both.map(|it| name(it).map(|name| name.to_lowercase()));
        differ("pattern", both.map(|it| it.pattern.as_ref()))
            .or(differ("by", both.map(|it| it.by.as_ref().map(|by| by.to_lowercase()))))
            .or(differ("counter", both.map(|it| it.counter)))
            .or(differ("one-series", both.map(|it| it.one_series.then_some(""))))
            .or(differ("step", both.map(|it| it.step)))
            .or(differ("wrap", both.map(|it| it.wrap)))
            .or(differ("restart", both.map(|it| it.restart)))
            .or(differ("every", both.map(|it| it.every)))
            .or(differ("tz", both.map(|it| it.tz.as_ref())))
            .or(differ("column", columns.clone()).filter(|_| !columns.contains(&None)))
    }
}

/// Whether the ids are plain numbers, so that a stray `12x` is a slip and not a series.
fn are_numbers(sample: &[&str]) -> bool {
    let is_labelled = |id: &&&str| {
        let mut characters = id.trim_start_matches(['-', '+', '−']).chars();
        characters.any(|character| character.is_alphabetic() || character.is_ascii_punctuation())
            && id.bytes().any(|byte| byte.is_ascii_digit())
    };
    let mut shapes: BTreeMap<String, usize> = BTreeMap::new();
    sample.iter().filter(is_labelled).for_each(|id| *shapes.entry(shape_of(id)).or_default() += 1);
    let labelled: usize = shapes.values().sum();
    let is_any_series = shapes.values().any(|&count| count > 1);
    !sample.is_empty() && labelled * if is_any_series { 100 } else { 2 } < sample.len()
}

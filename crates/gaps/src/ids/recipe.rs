//! How a set of ids was read: the options that were given, and what was inferred for the rest.

use std::collections::{BTreeMap, BTreeSet};

use hardnut_input::{Message, Setting, message};
use serde::{Deserialize, Serialize};

use super::notation::is_formatted_number;
use super::{Condition, Counters, Signs, Syntax, folded, shape_of};
use crate::time::{self, Clock, Every, Hours, Part, Tolerance};
use crate::{Error, Reading};

/// A summary stores it, so that only ids that were read alike are merged.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    pub column: Option<String>,
    /// The first of its [keys](Self::keys).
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
    // Version 1 of the summary lacks the rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_column: Option<String>,
    /// `None` for ten.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radix: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignore_suffix: bool,
    #[serde(default, skip_serializing_if = "Signs::is_empty")]
    pub signs: Signs,
    // Version 2 lacks the rest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then_by: Vec<String>,
    /// The format of the dates in the keys, or in the column of the order, where the ids are none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format_beside_ids: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day_first_in_keys: Option<bool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored_rows: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skip_blank: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<Tolerance>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hours: Vec<String>,
}

impl Recipe {
    pub(crate) fn of(reading: &Reading) -> Result<Self, Error> {
        let tz = reading.tz.as_deref().map(|name| time::zone(name).map(|(name, _)| name));
        let has_date_part = reading.by.iter().any(|key| Part::within(key).is_some());
        let has_other_dates = has_date_part || reading.order_by.is_some();
        let is_format_for_others =
            has_other_dates && reading.every.is_none() && reading.time_column.is_none();
        let recipe = Self {
            column: reading.column.clone(),
            by: reading.by.first().cloned(),
            then_by: reading.by.iter().skip(1).cloned().collect(),
            format_beside_ids: reading.date_format.clone().filter(|_| is_format_for_others),
            conditions: reading.conditions.clone(),
            ignored_rows: reading.ignored_rows.clone(),
            skip_blank: reading.skip_blank,
            tolerance: reading.tolerance,
            hours: reading.hours.clone(),
            pattern: reading.pattern.clone(),
            counter: reading.counter,
            one_series: reading.one_series,
            step: reading.step.filter(|&step| step != 1),
            wrap: reading.wrap,
            restart: reading.restart,
            every: reading.every,
            tz: tz.transpose()?,
            date_format: reading.date_format.clone().filter(|_| !is_format_for_others),
            time_column: reading.time_column.clone(),
            radix: reading.radix.filter(|&radix| radix != 10),
            ignore_suffix: reading.ignore_suffix,
            ..Self::default()
        };
        recipe.check().map(|()| recipe)
    }

    /// Fails if an option is malformed, or makes no sense with another.
    pub(crate) fn check(&self) -> Result<(), Error> {
        Condition::of(&self.conditions)?;
        Hours::of(&self.hours)?;
        self.tolerance.zip(self.every).map_or(Ok(()), |(it, every)| it.check(every))?;
        self.syntax().map(drop)
    }

    /// The oldest version of the summary that can hold it.
    pub(crate) fn least_version(&self) -> u32 {
        let fits_version_2 = self.then_by.is_empty()
            && !self.keys().any(|key| Part::within(key).is_some())
            && self.format_beside_ids.is_none()
            && self.conditions.is_empty()
            && self.ignored_rows.is_empty()
            && !self.skip_blank
            && self.tolerance.is_none()
            && self.hours.is_empty();
        let fits_version_1 = self.time_column.is_none()
            && self.radix.is_none()
            && !self.ignore_suffix
            && self.signs.is_empty()
            && !self.every.is_some_and(Every::is_below_seconds);
        match (fits_version_2, fits_version_1) {
            (false, _) => 3,
            (true, false) => 2,
            (true, true) => 1,
        }
    }

    /// The columns, or parts of dates, each of whose values has series of its own.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.by.iter().chain(&self.then_by).map(String::as_str)
    }

    /// Whether an option says that the ids are dates or times.
    pub(crate) fn insists_on_times(&self) -> bool {
        let has_period = self.every.is_some() || self.tolerance.is_some() || !self.hours.is_empty();
        has_period || self.date_format.is_some()
    }

    /// Whether an option says that the ids are counters, and no dates.
    pub(crate) fn insists_on_counters(&self) -> bool {
        self.counter.is_some() || self.radix.is_some() || self.wrap.or(self.restart).is_some()
    }

    /// Whether ids that differ outside their counter may be of one series.
    pub(crate) fn joins_series(&self) -> bool {
        self.one_series || self.ignore_suffix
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
        if let Some(radix) = self.radix.filter(|radix| !(2..=36).contains(radix)) {
            return Err(Error::option("radix", radix, "it must be from 2 to 36"));
        }
        let of_counters = first_given([
            ("wrap", self.wrap.is_some()),
            ("restart", self.restart.is_some()),
            ("counter", self.counter.is_some()),
            ("radix", self.radix.is_some()),
        ]);
        let of_times = first_given([
            ("every", self.every.is_some()),
            ("time-column", self.time_column.is_some()),
        ]);
        if let (Some(one), Some(other)) = (of_counters, of_times) {
            return Err(Error::Conflict(one, other));
        } else if self.every.is_some_and(Every::is_weekday) && self.step.is_some() {
            return Err(Error::Conflict("step", "every weekday"));
        } else if self.time_column.is_some() && self.pattern.is_some() {
            return Err(Error::Conflict("time-column", "pattern"));
        }
        Ok(Syntax {
            clock: self.every.map(|every| Clock::new(every, self)).transpose()?,
            counters: self.counters.clone(),
            counter: self.counter,
            radix: self.radix,
            signs: self.signs.clone(),
            numbers_only: self.numbers_only,
            ignore_suffix: self.ignore_suffix,
            one_series: self.one_series,
            wrap: self.wrap,
        })
    }

    /// Settles from the first ids what is still open. `is_first` if no other ids came before.
    pub(crate) fn infer(&mut self, sample: &[&str], is_first: bool) -> Result<(), Error> {
        self.guess(sample, is_first)?.map_or(Ok(()), Err)
    }

    /// The same, but it goes on where the first ids leave a question, and returns that.
    pub(crate) fn guess(
        &mut self,
        sample: &[&str],
        is_first: bool,
    ) -> Result<Option<Error>, Error> {
        let may_be_dates = is_first && !self.insists_on_counters();
        if self.every.is_some() || (may_be_dates && time::are_dates(sample, self)) {
            return time::guess(sample, self);
        } else if let Some(date) = time::short_date(sample).filter(|_| may_be_dates) {
            return Err(Error::YearUnclear(date.to_owned()));
        } else if self.radix.is_none() {
            self.counters.absorb(Counters::infer(sample.iter().copied()));
            self.numbers_only =
                (is_first || self.numbers_only) && self.counter.is_none() && are_numbers(sample);
        }
        Ok(None)
    }

    /// Takes the options of `other` where it has none.
    pub(crate) fn adopt(&mut self, other: &Self) {
        self.column = self.column.take().or(other.column.clone());
        if self.by.is_none() {
            self.by = other.by.clone();
            self.then_by = other.then_by.clone();
        }
        if self.conditions.is_empty() {
            self.conditions = other.conditions.clone();
        }
        self.tolerance = self.tolerance.or(other.tolerance);
        self.pattern = self.pattern.take().or(other.pattern.clone());
        self.counter = self.counter.or(other.counter);
        self.one_series |= other.one_series;
        self.step = self.step.or(other.step);
        self.wrap = self.wrap.or(other.wrap);
        self.restart = self.restart.or(other.restart);
        self.every = self.every.or(other.every);
        self.tz = self.tz.take().or(other.tz.clone());
        self.time_column = self.time_column.take().or(other.time_column.clone());
        self.radix = self.radix.or(other.radix);
        self.ignore_suffix |= other.ignore_suffix;
        self.signs.absorb(&other.signs);
        self.numbers_only = other.numbers_only;
    }

    /// Takes over what `other` knows of its files. That changes the meaning of no id, so summaries
    /// need not agree on it.
    pub(crate) fn adopt_habits(&mut self, other: &Self) {
        self.format_beside_ids = self.format_beside_ids.take().or(other.format_beside_ids.clone());
        self.day_first_in_keys = self.day_first_in_keys.or(other.day_first_in_keys);
        self.skip_blank |= other.skip_blank;
        self.ignored_rows.extend(other.ignored_rows.iter().cloned());
        self.ignored_rows.sort_unstable();
        self.ignored_rows.dedup();
    }

    /// The first setting in which it differs from `other`, as it has it and as `other` has.
    pub(crate) fn difference(&self, other: &Self) -> Option<[Message; 2]> {
        let mut pairs = self.compared().into_iter().zip(other.compared());
        let ((name, ours), (_, theirs)) = pairs.find(|((name, ours), (_, theirs))| {
            // A list of ids has no column, and goes with a table of any.
            let is_moot = *name == "column" && (ours.is_none() || theirs.is_none());
            ours != theirs && !is_moot
        })?;
        let absent = || message!("no ", Setting::named(name));
        Some([ours, theirs].map(|settings| settings.unwrap_or_else(absent)))
    }

    /// The settings on which summaries must agree, by name; `None` for one that it lacks.
    fn compared(&self) -> [(&'static str, Option<Message>); 14] {
        let texts = |name, values: Vec<String>| {
            let is_given = !values.is_empty();
            let settings = values.into_iter().map(|value| Setting::text(name, value));
            (name, is_given.then(|| Message::together(settings)))
        };
        let text = |name, value: Option<String>| texts(name, Vec::from_iter(value));
        let number =
            |name, value: Option<u64>| (name, value.map(|it| Setting::number(name, it).into()));
        let switch = |name, is_on: bool| (name, is_on.then(|| Setting::on(name).into()));
        let conditions: BTreeSet<String> = self.conditions.iter().map(|it| folded(it)).collect();
        let tolerance = self.tolerance.filter(|&it| it != Tolerance::default());
        // A number may mean the same column as any name.
        let heading = self.column.as_deref().filter(|name| name.parse::<usize>().is_err());
        [
            text("pattern", self.pattern.clone()),
            texts("by", self.keys().map(str::to_lowercase).collect()),
            texts("where", conditions.into_iter().collect()),
            number("counter", self.counter.map(|counter| counter as u64)),
            switch("one_series", self.one_series),
            switch("ignore_suffix", self.ignore_suffix),
            number("radix", self.radix.map(u64::from)),
            number("step", self.step),
            number("wrap", self.wrap),
            number("restart", self.restart),
            text("every", self.every.map(Every::as_argument)),
            text("tolerance", tolerance.map(|it| it.to_string())),
            text("tz", self.tz.clone()),
            text("column", heading.map(str::to_lowercase)),
        ]
    }
}

fn first_given<const N: usize>(options: [(&'static str, bool); N]) -> Option<&'static str> {
    options.into_iter().find(|&(_, is_given)| is_given).map(|(option, _)| option)
}

fn are_numbers(sample: &[&str]) -> bool {
    let is_labelled = |id: &&&str| {
        let mut characters = id.trim_start_matches(['-', '+', '−']).chars();
        characters.any(|character| character.is_alphabetic() || character.is_ascii_punctuation())
            && id.bytes().any(|byte| byte.is_ascii_digit())
            && !is_formatted_number(id)
    };
    let mut shapes: BTreeMap<String, u64> = BTreeMap::new();
    sample.iter().filter(is_labelled).for_each(|id| *shapes.entry(shape_of(id)).or_default() += 1);
    let is_any_series = shapes.values().any(|&count| count > 1);
    are_mostly_numbers(sample.len() as u64, shapes.values().sum(), is_any_series)
}

/// Whether so few of the `ids` are `labelled` that a `12x` among them is a slip and not a series.
/// `is_any_series` if two of those are alike.
pub(crate) fn are_mostly_numbers(ids: u64, labelled: u64, is_any_series: bool) -> bool {
    labelled.saturating_mul(if is_any_series { 100 } else { 2 }) < ids
}

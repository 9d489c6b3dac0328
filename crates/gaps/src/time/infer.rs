//! What the first rows show of their dates: whether they are dates, in which order, how often.

use super::every::{Every, Unit};
use super::named::{Named, are_dated_names};
use super::rhythm::rhythm;
use super::stamp::{Precision, Stamp};
use crate::Error;
use crate::ids::{Fault, Recipe, digit_runs, is_date_run};

/// Whether most of `sample` are whole dates. `2026-01` and `20260131` may well be counters.
pub(crate) fn are_dates(sample: &[&str], recipe: &Recipe) -> bool {
    let is_date = |text: &&&str| {
        let stamp = Stamp::usual(text, true).or_else(|| Stamp::usual(text, false));
        let names_a_month = || text.starts_with(char::is_alphabetic);
        stamp.is_some_and(|stamp| stamp.precision != Precision::Month || names_a_month())
    };
    let few = &sample[..sample.len().min(100)];
    (recipe.date_format.is_some() && !few.is_empty())
        || 2 * few.iter().filter(is_date).count() > few.len()
        || (few.iter().any(|text| Named::cut(text).is_some()) && are_dated_names(sample))
}

/// The rhythm that the counters of `sample` would keep, if all could as well be days or months.
pub(crate) fn possible_rhythm<'a>(
    mut sample: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> Option<Every> {
    let is_day = |(_, counter): (_, &str)| is_date_run(counter, &digit_runs(counter), 0);
    let is_month = |(id, _): (&str, _)| id.len() == 7 && Stamp::usual(id, true).is_some();
    if sample.clone().nth(1).is_none() {
        None
    } else if sample.clone().all(is_day) {
        Some(Every::new(Unit::Day, 1))
    } else {
        sample.all(is_month).then(|| Every::new(Unit::Month, 1))
    }
}

/// The first of `sample`, if most are dates such as `3/4/26` or `03.04.26`, perhaps with a time.
pub(crate) fn short_date<'a>(sample: &[&'a str]) -> Option<&'a str> {
    let is_short = |text: &&str| {
        let date = text.split(' ').next().unwrap_or_default();
        let Some((start, year)) = date.rsplit_once(['/', '.', '-']) else { return false };
        let whole = format!("{start}/20{year}");
        let is_day = |day_first| {
            Stamp::usual(&whole, day_first).is_some_and(|it| it.precision == Precision::Day)
        };
        year.len() == 2
            && (date.contains('/') || date.len() >= 8)
            && (is_day(true) || is_day(false))
    };
    let few = &sample[..sample.len().min(100)];
    let short: Vec<&str> = few.iter().copied().filter(is_short).collect();
    short.first().copied().filter(|_| 10 * short.len() >= 9 * few.len())
}

/// Settles the order of day and month, and the rhythm if none was given.
pub(crate) fn infer(sample: &[&str], recipe: &mut Recipe) -> Result<(), Error> {
    let format = recipe.date_format.as_deref();
    if format.is_none() {
        let order = |text: &&str| match (Stamp::usual(text, true), Stamp::usual(text, false)) {
            (Some(_), None) => Some(true),
            (None, Some(_)) => Some(false),
            _ => None,
        };
        recipe.day_first = sample.iter().find_map(order).or(recipe.day_first);
    }
    let mut stamps = Vec::new();
    for text in sample {
        let read = |text| Stamp::read(text, format, recipe.day_first);
        match read(text).or_else(|fault| read(Named::cut(text).ok_or(fault)?.date)) {
            Ok(stamp) => stamps.push(stamp),
            Err(Fault::AmbiguousDate(text)) => return Err(Error::DateOrderUnclear(text)),
            Err(_) => {}
        }
    }
    if recipe.every.is_none() {
        let unclear = || Error::RhythmUnclear(sample[0].to_owned());
        recipe.every = Some(rhythm(&stamps).ok_or_else(unclear)?);
    }
    Ok(())
}

//! Notes on what was inferred from the first ids, and on the settings that they seem to call for.

use std::collections::BTreeSet;

use hardnut_input::{Message, Setting, message, quoted};

use super::{Preview, Sample};
use crate::grid::gcd;
use crate::ids::{ParsedId, Recipe, digit_runs};
use crate::{Error, Every, Tolerance, time};

/// Fewer ids than this may all be even, say, by chance.
const IDS_FOR_A_STEP: usize = 4;

/// `recipe` is how the ids of `sample` are read, and `told` what the user said of that.
pub(crate) fn on(sample: &Sample, recipe: &Recipe, told: &Recipe) -> Result<Vec<Message>, Error> {
    let syntax = recipe.syntax()?;
    let few = sample.ids.iter().take(super::ENOUGH_IDS);
    let ids: Vec<(&str, ParsedId<'_>)> =
        few.filter_map(|text| Some((text.as_str(), syntax.parse(text).ok()?))).collect();
    let values: BTreeSet<i128> = ids.iter().map(|(_, id)| id.value).collect();
    let mut notes = Vec::new();
    if let Some(every) = recipe.every.filter(|_| told.every.is_none()) {
        notes.push(message!(
            "the ids are dates, due every {every}; ",
            Setting::named("every"),
            " changes that"
        ));
        if time::avoid_weekends(every, &values) {
            let weekday = Setting::text("every", "weekday");
            notes.push(message!("the first dates avoid weekends; if none is due, add ", weekday));
        }
    }
    notes.extend(on_jitter(sample, recipe)?);
    let is_by_calendar = recipe.every.is_some_and(|every| !every.is_within_day());
    let stamps = ids.iter().filter_map(|(_, id)| id.stamp);
    if is_by_calendar && recipe.tz.is_none() && time::straddle_midnight(stamps) {
        notes.push(message!(
            "the times lie on both sides of midnight, as when the clocks change; if they \
                    belong to the days of another zone, name it with ",
            Setting::named("tz")
        ));
    }
    if let Some(day_first) = recipe.day_first {
        let first = if day_first { "day" } else { "month" };
        notes.push(message!("some dates show that the {first} comes first"));
    }
    if recipe.counter.is_none() {
        notes.extend(on_counter(&ids));
    }
    if recipe.every.is_none() && recipe.step.is_none() {
        notes.extend(common_step(&values).map(|step| {
            message!(
                "the first ids are multiples of {step} apart; if all should be, add ",
                Setting::number("step", step)
            )
        }));
    }
    Ok(notes)
}

/// A note, if most of the duplicates among the first times are only a little early.
fn on_jitter(sample: &Sample, recipe: &Recipe) -> Result<Option<Message>, Error> {
    let every = recipe.every.filter(|_| recipe.tolerance.is_none());
    let usual = |every| {
        Tolerance::usual(every, Every::SECOND).or(Tolerance::usual(every, Every::MILLISECOND))
    };
    let Some(tolerance) = every.and_then(usual) else { return Ok(None) };
    let few: Vec<&str> = sample.texts().into_iter().take(super::ENOUGH_IDS).collect();
    let duplicates =
        |recipe: &Recipe| Preview::of(&few, &sample.groups, recipe).map(|it| it.fit.duplicates());
    let strict = duplicates(recipe)?;
    let tolerant = Recipe { tolerance: Some(tolerance), ..recipe.clone() };
    Ok((strict > 0 && 2 * duplicates(&tolerant)? < strict).then(|| {
        message!(
            "some times come just before a period starts, and count for the one before; if they \
             are early, add ",
            tolerance.setting()
        )
    }))
}

fn on_counter(ids: &[(&str, ParsedId<'_>)]) -> Option<Message> {
    let mut counters = ids.iter().filter_map(|&(text, id)| {
        let (before, after) = id.frame?;
        Some((text, &text[before..text.len() - after]))
    });
    let (id, counter) = counters.find(|(id, _)| digit_runs(id).len() > 1)?;
    let id = quoted(id);
    Some(message!("the counter in {id} is {counter}; ", Setting::named("counter"), " changes that"))
}

/// The greatest common divisor of the distances between `values`, if it is above 1.
fn common_step(values: &BTreeSet<i128>) -> Option<i128> {
    let first = values.first().filter(|_| values.len() >= IDS_FOR_A_STEP)?;
    Some(values.iter().map(|value| value - first).fold(0, gcd)).filter(|&step| step > 1)
}

//! Notes on what was inferred from the first ids, and on the flags that they seem to call for.

use std::collections::BTreeSet;

use hardnut_input::quoted;

use crate::ids::{Id, Recipe, digit_runs};
use crate::{Error, time};

/// Fewer ids than this may all be even, say, by chance.
const IDS_FOR_A_STEP: usize = 4;

/// `recipe` has been completed from `sample`. `had_rhythm` if the user gave one.
pub(super) fn on(sample: &[&str], recipe: &Recipe, had_rhythm: bool) -> Result<Vec<String>, Error> {
    let syntax = recipe.syntax()?;
    let ids: Vec<(&str, Id<'_>)> =
        sample.iter().filter_map(|&text| Some((text, syntax.parse(text).ok()?))).collect();
    let values: BTreeSet<i128> = ids.iter().map(|(_, id)| id.value).collect();
    let mut notes = Vec::new();
    if let Some(every) = recipe.every.filter(|_| !had_rhythm) {
        notes.push(format!("the ids are dates, due every {every}; --every changes that"));
        if time::avoid_weekends(every, &values) {
            notes
                .push("the first dates avoid weekends; if none is due, add --every weekday".into());
        }
    }
    if let Some(day_first) = recipe.day_first {
        let first = if day_first { "day" } else { "month" };
        notes.push(format!("some dates show that the {first} comes first"));
    }
    if recipe.counter.is_none() {
        notes.extend(on_counters(&ids));
    }
    if recipe.every.is_none() && recipe.step.is_none() {
        notes.extend(common_step(&values).map(|step| {
            format!(
                "the first ids are multiples of {step} apart; if all should be, add --step {step}"
            )
        }));
    }
    Ok(notes)
}

fn on_counters(ids: &[(&str, Id<'_>)]) -> impl Iterator<Item = String> {
    let counters = ids.iter().filter_map(|&(text, id)| {
        let (before, after) = id.frame?;
        Some((text, &text[before..text.len() - after]))
    });
    let choice = counters.clone().find(|(id, _)| digit_runs(id).len() > 1).map(|(id, counter)| {
        format!("the counter in {} is {counter}; --counter changes that", quoted(id))
    });
    let dates = time::possible_rhythm(counters)
        .map(|every| format!("the ids could be dates; if they are, add --every {every}"));
    choice.into_iter().chain(dates)
}

/// The greatest common divisor of the distances between `values`, if it is above 1.
fn common_step(values: &BTreeSet<i128>) -> Option<i128> {
    fn gcd(a: i128, b: i128) -> i128 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let first = values.first().filter(|_| values.len() >= IDS_FOR_A_STEP)?;
    Some(values.iter().map(|value| value - first).fold(0, gcd)).filter(|&step| step > 1)
}

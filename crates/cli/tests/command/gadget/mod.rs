//! `hardnut gadget`.

mod certificates;
mod classify;
mod encode;
mod eval;
mod find;
mod reduce;
mod views;

use serde_json::Value;

fn count(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

/// A relation without structure, as an argument.
fn random_table(arity: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let digits: String = (0..1 << arity).map(|_| random.digit(2)).collect();
    format!("'T = table {digits}'")
}

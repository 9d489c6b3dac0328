//! The Grundy values of the games with a closed form, position by position.

use std::fmt;

use hardnut_budget::Budget;

use super::closed_form::{bachet_parameter, heap_rules, moore_parameter};
use crate::Error;
use crate::heaps::HeapGame;
use crate::rulesets::{FibonacciValues, WythoffValues};
use crate::support::Periodicity;

/// Its moves are listed, one by one, in a certificate.
const MOST_TAKEN_AS_A_SET: u64 = 1000;

/// The Grundy values of a game's smallest kind of position.
#[non_exhaustive]
pub enum Tabulation {
    /// Of one heap, in constant time.
    Formula(Box<dyn FnMut(u64) -> Result<u64, Error> + Send>),
    /// Of one heap, from a table of all the smaller ones.
    Heaps(Box<dyn FnMut(u64) -> Result<u64, Error> + Send>),
    /// Of two heaps. Asking for the largest pair first is fastest.
    Pairs(Box<dyn FnMut(u64, u64) -> Result<u64, Error> + Send>),
}

impl fmt::Debug for Tabulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Formula(_) => f.debug_tuple("Formula").finish_non_exhaustive(),
            Self::Heaps(_) => f.debug_tuple("Heaps").finish_non_exhaustive(),
            Self::Pairs(_) => f.debug_tuple("Pairs").finish_non_exhaustive(),
        }
    }
}

impl Tabulation {
    /// The values of the game called `name`, if it is Nim or one of its relatives.
    pub fn of(name: &str, budget: &Budget) -> Result<Option<Self>, Error> {
        let budget = budget.clone();
        if let Some(rules) = heap_rules(name)? {
            return Ok(Some(Self::Formula(Box::new(move |heap| rules.value(heap, &budget)))));
        }
        Ok(Some(match name.to_ascii_lowercase().as_str() {
            "wythoff" => {
                let mut table = WythoffValues::default();
                Self::Pairs(Box::new(move |a, b| Ok(table.value([a, b], &budget)?)))
            }
            "fibonacci-nim" => {
                let mut table = FibonacciValues::default();
                Self::Heaps(Box::new(move |heap| {
                    Ok(table.value(heap, heap.saturating_sub(1), &budget)?)
                }))
            }
            // On one heap these two are Nim.
            "staircase" => Self::Formula(Box::new(Ok)),
            _ if moore_parameter(name)?.is_some() => Self::Formula(Box::new(Ok)),
            _ => return Ok(None),
        }))
    }

    /// The period of those values, if their formula has one.
    pub fn periodicity(name: &str) -> Option<Periodicity> {
        let most = bachet_parameter(name).ok()??;
        Some(Periodicity { period: most + 1, preperiod: 0 })
    }
}

impl HeapGame {
    /// `bachet:K` as the subtraction game that it is, for K up to 1000.
    pub fn of_bachet(name: &str) -> Option<Self> {
        let most = bachet_parameter(name).ok()?.filter(|&most| most <= MOST_TAKEN_AS_A_SET)?;
        let takes: Vec<String> = (1..=most).map(|take| take.to_string()).collect();
        format!("subtract:{}", takes.join(",")).parse().ok()
    }
}

//! A game whose values are to be guessed, and how far they can be had.

use std::fmt;

use hardnut_budget::{Budget, Stop};
use hardnut_input::{Setting, message, quoted};

use super::table::{MOST_VARIABLES, Point, Table, point};
use crate::heaps::{HeapGame, NameError, Sequence};
use crate::part::Words;
use crate::rules::{Entry, TermTable};
use crate::{Error, Tabulation};

/// The work on the table of a rule file, which takes a second or two.
const STEPS_FOR_THE_TABLE: u64 = 1 << 30;

/// The work on one position far beyond it. Only a game with few positions in reach gets there.
const STEPS_FOR_A_FAR_POSITION: u64 = 1 << 21;

/// Far positions are tried until this many have been out of reach.
const MOST_FAR_FAILURES: usize = 3;

/// Of an octal game with no known period. The densest take a second to get there.
const HEAPS_WITHOUT_A_PERIOD: u64 = 100_000;

/// Of a built-in game whose table takes quadratic time or more.
const SLOW_HEAPS: u64 = 5000;

/// A term of a rule file or a built-in game, with one to three variables.
pub struct Subject {
    source: Source,
    pub(super) variables: Vec<String>,
    /// The numbers that its rules mention, which a formula may well need.
    pub(super) constants: Vec<i64>,
    /// For a rule file.
    term: Option<Box<TermTable>>,
}

enum Source {
    Term,
    Heaps(Sequence),
    BuiltIn(Tabulation),
}

impl fmt::Debug for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subject").field("variables", &self.variables).finish_non_exhaustive()
    }
}

impl Subject {
    /// The built-in game of this name, if it has a table of values.
    pub fn named(name: &str, budget: &Budget) -> Result<Option<Self>, Error> {
        let source = match name.parse::<HeapGame>() {
            Ok(game) => Source::Heaps(Sequence::new(game)),
            Err(NameError::Unknown(_)) => match Tabulation::of(name, budget)? {
                Some(tabulation) => Source::BuiltIn(tabulation),
                None => return Ok(None),
            },
            Err(error) => return Err(Error::invalid(error)),
        };
        let parameters = name.split([':', ',']).skip(1).filter_map(|number| number.parse().ok());
        let has_two = matches!(source, Source::BuiltIn(Tabulation::Pairs(_)));
        let variables = plain_names(if has_two { 2 } else { 1 });
        Ok(Some(Self { source, variables, constants: parameters.collect(), term: None }))
    }

    /// A term of which one to three arguments vary.
    pub fn of_term(mut term: TermTable) -> Result<Self, Error> {
        let mut variables = term.variables().to_vec();
        if !(1..=MOST_VARIABLES).contains(&variables.len()) {
            let example = Setting::text("term", "box(a, b, c, 3)");
            let term = term.term();
            return Err(Error::refusal(message!(
                "a guess needs one to three numbers that vary, unlike {term}; a rule such as \
                 start(n) -> … can give one, and others are fixed as in ",
                example
            )));
        } else if variables.iter().any(|name| name == "_") {
            variables = plain_names(variables.len());
        }
        let game = term.heap_game(HEAPS_WITHOUT_A_PERIOD)?;
        let source = game.map_or(Source::Term, |game| Source::Heaps(Sequence::new(game)));
        Ok(Self {
            source,
            variables,
            constants: term.constants().to_vec(),
            term: Some(Box::new(term)),
        })
    }

    /// The names that a formula gives its variables.
    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// The values of the variables in each part of a position, with the number of its copies.
    ///
    /// A built-in game takes just one part, as its numbers: `12`, `heap:12` or `3,5`.
    pub fn locate(&self, position: &str) -> Result<Vec<(Vec<u64>, u64)>, Error> {
        if let Some(term) = &self.term {
            return term.locate(position);
        }
        let numbers = position.rsplit([':', '(']).next().unwrap_or_default();
        let words = numbers.split([',', ' ', ')']).filter(|word| !word.is_empty());
        let values: Vec<u64> =
            words.map(|word| Words::number(word, "a heap")).collect::<Result<_, _>>()?;
        if values.len() != self.variables.len() || position.matches([':', '(']).count() > 1 {
            let example = if self.variables.len() == 1 {
                "one heap, as in 12"
            } else {
                "two heaps, as in 3,5"
            };
            return Err(Error::invalid(format!("{} is not {example}", quoted(position))));
        }
        Ok(vec![(values, 1)])
    }

    /// How far towards `last` a table should go unasked. A rule file gets its allowance of work.
    pub(super) fn reach(&mut self, from: u64, last: u64, budget: &Budget) -> Result<u64, Stop> {
        let count = match (&mut self.source, &mut self.term) {
            (Source::Heaps(sequence), _) => {
                sequence.reach(HEAPS_WITHOUT_A_PERIOD, budget)?;
                let period = sequence.periodicity().map(|proved| proved.period as i64);
                self.constants.extend(period);
                period.map_or(HEAPS_WITHOUT_A_PERIOD, |_| u64::MAX)
            }
            (Source::BuiltIn(Tabulation::Heaps(_) | Tabulation::Pairs(_)), _) => SLOW_HEAPS,
            (_, term) => {
                term.iter_mut().for_each(|term| term.meter().allow(STEPS_FOR_THE_TABLE));
                u64::MAX
            }
        };
        Ok(last.min(from.saturating_add(count)))
    }

    pub(super) fn entry(&mut self, values: &[u64], budget: &Budget) -> Result<Entry, Error> {
        let value = match (&mut self.source, &mut self.term) {
            (Source::Heaps(sequence), _) => sequence.value_within(values[0], budget)?,
            (Source::BuiltIn(Tabulation::Heaps(value) | Tabulation::Formula(value)), _) => {
                value(values[0])?
            }
            (Source::BuiltIn(Tabulation::Pairs(value)), _) => value(values[0], values[1])?,
            (Source::Term, term) => return term.as_mut().expect("it is the source").entry(values),
        };
        Ok(Entry::Value(value))
    }

    /// The Grundy values of some positions beyond the table, where those take little work: about
    /// each large number in the rules, and one at random for each length in bits.
    pub(super) fn far_entries(
        &mut self,
        table: &Table,
        budget: &Budget,
    ) -> Result<Vec<(Point, u64)>, Stop> {
        let count = self.variables.len();
        let mut random = fastrand::Rng::with_seed(0);
        let lengths = table.last().max(1).ilog2() + 1..i64::BITS - 1;
        let at_random =
            lengths.map(|bits| (0..count).map(|_| random.u64(1 << bits..2 << bits)).collect());
        let about_constants =
            self.large_constants(table).flat_map(around).map(|it| vec![it; count]);
        let mut entries = Vec::new();
        for positions in [Vec::from_iter(about_constants), Vec::from_iter(at_random)] {
            let mut failures = 0;
            for values in positions.iter().filter(|values| values[0] >= table.from) {
                match self.far_value(values) {
                    Some(value) => entries.push((point(values), value)),
                    None => failures += 1,
                }
                budget.check()?;
                if failures == MOST_FAR_FAILURES {
                    break;
                }
            }
        }
        Ok(entries)
    }

    fn far_value(&mut self, values: &[u64]) -> Option<u64> {
        match (&mut self.source, &mut self.term) {
            (Source::Heaps(sequence), _) => sequence.value(values[0]),
            (Source::BuiltIn(Tabulation::Formula(value)), _) => value(values[0]).ok(),
            (Source::Term, Some(term)) => {
                term.meter().allow(STEPS_FOR_A_FAR_POSITION);
                term.value(values).ok().flatten()
            }
            _ => None,
        }
    }

    /// A number in the rules whose effect neither the table nor the `far` positions can show.
    pub(super) fn untested_constant(&self, table: &Table, far: &[(Point, u64)]) -> Option<u64> {
        // A built-in game's table ends early only where the game does.
        let is_whole = self.term.is_none() && table.ends_in_a_fault;
        let is_known =
            |value| value <= table.last() || far.iter().any(|(point, _)| point[0] as u64 == value);
        self.large_constants(table).find(|&it| !is_whole && !around(it).into_iter().all(is_known))
    }

    /// A move may split a heap in two, so a number begins to tell only at twice its size.
    fn large_constants(&self, table: &Table) -> impl Iterator<Item = u64> {
        let constants = self.constants.iter().map(|constant| constant.unsigned_abs());
        constants.filter(|&constant| constant > table.last() / 2)
    }
}

/// Where a number in the rules is likely to make a difference.
fn around(constant: u64) -> [u64; 3] {
    [constant, constant + 1, constant.saturating_mul(2).saturating_add(1)]
        .map(|it| it.min(i64::MAX as u64))
}

fn plain_names(count: usize) -> Vec<String> {
    let names = if count == 1 { &["n"][..] } else { &["a", "b", "c"][..count] };
    names.iter().map(|&name| name.to_owned()).collect()
}

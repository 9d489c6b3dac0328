//! Lost pairs that lie on a curve, as in Wythoff's game, or between two, as in Euclid's.
//!
//! Each curve is a function of one key, so the search for it is that for a sequence of values.

use std::collections::BTreeMap;

use hardnut_budget::Stop;

use super::{Shapes, distance, example};
use crate::guess::formula::Formula::{self, Number, Variable};
use crate::guess::search::{Example, search};
use crate::guess::table::Topic;
use crate::rulesets::rule_file::Binary;
use crate::support::gcd;

impl Shapes<'_> {
    /// `height == F(key)` or `F(key) <= height and height <= G(key)`, of the lost pairs that count.
    pub(super) fn curves(
        &self,
        counts: &dyn Fn(&Example) -> bool,
        bank_size: usize,
    ) -> Result<Option<Formula>, Stop> {
        let [a, b] = [Variable(0), Variable(1)];
        let lower = a.clone().with(Binary::Min, b.clone());
        let upper = a.clone().with(Binary::Max, b.clone());
        let grammar = &self.grammar(&[0], false);
        for (key, height) in
            [(distance(0, 1), lower.clone()), (lower, upper), (a.clone(), b.clone()), (b, a)]
        {
            let Some([floors, ceilings]) = self.bounds(counts, &key, &height) else { continue };
            let curve = |examples: &[Example]| {
                let found = search(examples, Topic::Values, grammar, bank_size, self.budget);
                found.map(|found| found?.substituted(&key))
            };
            let Some(ceiling) = curve(&ceilings)? else { continue };
            let is_within = if floors.iter().zip(&ceilings).all(|(a, b)| a.target == b.target) {
                height.with(Binary::Equal, ceiling)
            } else {
                let Some(floor) = curve(&floors)? else { continue };
                let is_above = floor.with(Binary::AtMost, height.clone());
                is_above.with(Binary::And, height.with(Binary::AtMost, ceiling))
            };
            // Perhaps only every second or third key has lost pairs.
            let spacing = floors.iter().fold(0, |all, it| gcd(all, it.point[0] as u64)) as i64;
            let has_pairs = key.with(Binary::Remainder, Number(spacing)).among(vec![0]);
            return Ok(Some(if spacing > 1 {
                has_pairs.with(Binary::And, is_within)
            } else {
                is_within
            }));
        }
        Ok(None)
    }

    /// For each key, the least height of a lost pair and the greatest, if those between seem lost
    /// too.
    fn bounds(
        &self,
        counts: &dyn Fn(&Example) -> bool,
        key: &Formula,
        height: &Formula,
    ) -> Option<[Vec<Example>; 2]> {
        let place = |pair: &Example| {
            let [key, height] = [key, height].map(|it| it.value_in(pair.point, self.table));
            Some((key? as i64, height? as i64))
        };
        let all = self.table.points().map(|point| example(self.table, Topic::Lost, point));
        // With the pair at the top.
        let mut columns: BTreeMap<i64, (i64, i64, Example)> = BTreeMap::new();
        for pair in all.filter(|it| it.target == 1 && counts(it)) {
            let (key, height) = place(&pair)?;
            let (floor, ceiling, top) = columns.entry(key).or_insert((height, height, pair));
            *floor = height.min(*floor);
            if height > *ceiling {
                *ceiling = height;
                *top = pair;
            }
        }
        for pair in self.examples.iter().filter(|it| it.target == 0 && counts(it)) {
            let (key, height) = place(pair)?;
            if columns
                .get(&key)
                .is_some_and(|&(floor, ceiling, _)| (floor..=ceiling).contains(&height))
            {
                return None;
            }
        }
        // At the edge of the table, the true ceiling may lie beyond.
        columns.retain(|_, (.., top)| !top.point.contains(&(self.table.last() as i64)));
        let bounds = |(key, (floor, ceiling, top))| {
            let [floor, ceiling] =
                [floor, ceiling].map(|target| Example { point: [key, 0, 0], target, ..top });
            (floor, ceiling)
        };
        Some(<[_; 2]>::from(columns.into_iter().map(bounds).collect::<(Vec<_>, Vec<_>)>()))
    }
}

//! Small games drawn at random, and a brute force that plays their sums move by move.

use std::collections::BTreeMap;
use std::convert::Infallible;

use crate::search::{Convention, Game, Halt, Moves, Outcome};

/// Position p has the moves `options[p]`, each a list of parts. Its twin p + size plays alike.
#[derive(Debug)]
pub(super) struct RandomGame {
    pub(super) options: Vec<Vec<Vec<usize>>>,
    pub(super) promises_to_end: bool,
}

pub(super) type Verdicts = BTreeMap<Vec<usize>, (Outcome, Option<u64>)>;

impl RandomGame {
    /// Moves lead to lower positions, and the sizes of their parts add up to less.
    pub(super) fn finite(random: &mut fastrand::Rng, promises_to_end: bool) -> Self {
        let size = random.usize(2..11);
        let mut leaves = |position: usize| {
            let mut room = position - 1;
            let parts = (0..random.usize(0..4)).map(|_| {
                let part = random.usize(0..=room);
                room -= part;
                part + size * random.usize(0..2)
            });
            parts.collect()
        };
        let options = (0..size).map(|p| (0..p.min(5)).map(|_| leaves(p)).collect()).collect();
        Self { options, promises_to_end }
    }

    /// Moves lead anywhere, and never split.
    pub(super) fn with_cycles(random: &mut fastrand::Rng) -> Self {
        let size = random.usize(2..9);
        let mut options = vec![Vec::new(); size];
        for _ in 0..random.usize(size..2 * size) {
            let leaves =
                if random.u8(0..8) == 0 { vec![] } else { vec![random.usize(0..2 * size)] };
            options[random.usize(0..size)].push(leaves);
        }
        Self { options, promises_to_end: false }
    }

    pub(super) fn random_sum(&self, random: &mut fastrand::Rng) -> Vec<usize> {
        (0..random.usize(0..3)).map(|_| random.usize(0..2 * self.options.len())).collect()
    }

    pub(super) fn options_of(&self, part: usize) -> &[Vec<usize>] {
        &self.options[part % self.options.len()]
    }

    /// The sum in order, without twins and without parts that have no move.
    pub(super) fn tidy(&self, sum: &[usize]) -> Vec<usize> {
        let alive = sum.iter().filter(|&&part| !self.options_of(part).is_empty());
        let mut sum: Vec<_> = alive.map(|part| part % self.options.len()).collect();
        sum.sort_unstable();
        sum
    }

    /// Each move as its part, its index and the sum that follows.
    pub(super) fn successors(&self, sum: &[usize]) -> Vec<(usize, u64, Vec<usize>)> {
        let mut successors = Vec::new();
        for (place, &part) in sum.iter().enumerate() {
            for (index, leaves) in (0..).zip(self.options_of(part)) {
                let next = [&sum[..place], leaves, &sum[place + 1..]].concat();
                successors.push((place, index, self.tidy(&next)));
            }
        }
        successors
    }

    /// The Grundy value by the definition, never using XOR; `None` if play can go on for ever.
    pub(super) fn grundy(&self, sum: &[usize]) -> Option<u64> {
        let graph = self.reachable(sum);
        let mut values = BTreeMap::new();
        while let Some((sum, taken)) = graph.iter().find_map(|(sum, next)| {
            let taken: Option<Vec<u64>> = next.iter().map(|sum| values.get(sum).copied()).collect();
            Some((sum, taken.filter(|_| !values.contains_key(sum))?))
        }) {
            values.insert(sum, (0..).find(|value| !taken.contains(value)).unwrap());
        }
        values.get(&self.tidy(sum)).copied()
    }

    /// Round d labels the sums that are d moves from the end.
    pub(super) fn verdicts(&self, sum: &[usize], convention: Convention) -> Verdicts {
        let graph = self.reachable(sum);
        let mut verdicts: Verdicts =
            graph.keys().map(|sum| (sum.clone(), (Outcome::Draw, None))).collect();
        for distance in 0.. {
            let before = verdicts.clone();
            for (sum, next) in graph.iter().filter(|(sum, _)| before[*sum].0 == Outcome::Draw) {
                let wins = next.iter().any(|sum| before[sum].0 == Outcome::Loss)
                    || (next.is_empty() && convention == Convention::Misere);
                if wins || next.iter().all(|sum| before[sum].0 == Outcome::Win) {
                    verdicts.insert(sum.clone(), (Outcome::of_finite(!wins), Some(distance)));
                }
            }
            if verdicts == before {
                break;
            }
        }
        verdicts
    }

    fn reachable(&self, sum: &[usize]) -> BTreeMap<Vec<usize>, Vec<Vec<usize>>> {
        let mut graph = BTreeMap::new();
        let mut unlisted = vec![self.tidy(sum)];
        while let Some(sum) = unlisted.pop() {
            graph.entry(sum).or_insert_with_key(|sum| {
                let next: Vec<_> = self.successors(sum).into_iter().map(|step| step.2).collect();
                unlisted.extend(next.clone());
                next
            });
        }
        graph
    }
}

impl Game for RandomGame {
    type Position = usize;
    type Error = Infallible;

    fn moves(&self, &part: &usize, moves: &mut Moves<'_, Self>) -> Result<(), Halt<Infallible>> {
        self.options_of(part).iter().try_for_each(|leaves| moves.to_sum(leaves.iter().copied()))
    }

    fn canonical(&self, part: usize) -> Result<usize, Infallible> {
        Ok(part % self.options.len())
    }

    fn always_ends(&self) -> bool {
        self.promises_to_end
    }

    fn difficulty(&self, &part: &usize) -> u32 {
        (part * 7 % 5) as u32
    }
}

//! Recognises rules that are an octal or a subtraction game, for every heap and not by trying some.
//!
//! `symbolic` lists the moves of all even and of all odd heaps beyond some threshold. If those are
//! the moves of one octal code, the heaps up to the threshold are compared with it one by one. Only
//! they can show which numbers may be taken as a whole heap.

mod affine;
mod symbolic;

use std::collections::BTreeMap;

use hardnut_budget::steps;
use rustc_hash::FxHashSet;

use super::machine::Machine;
use super::moves::{Left, Mover, Run};
use super::operators::Fault;
use super::program::Program;
use super::term::Sort;
use crate::Error;
use crate::rulesets::take_and_break::{
    HeapGame, LEAVES_NOTHING, LEAVES_ONE_HEAP, LEAVES_TWO_HEAPS, Sequence,
};
use affine::{Affine, Threshold};
use symbolic::Segment;

/// The octal digit for each number of tokens that may be taken.
type Digits = BTreeMap<u64, u8>;

/// Up to this heap, a search takes no longer than recognising the game would.
const LARGEST_SEARCHED_HEAP: u64 = 256;

/// To confirm a move takes about so many times as long as it takes a search to try it.
const COST_OF_CONFIRMING: u64 = 32;

/// By kind: once it has been looked into, the octal game that it may be.
pub(super) struct Octals(Vec<Option<Option<Octal>>>);

impl Octals {
    pub fn new(program: &Program) -> Self {
        Self(program.sorts.iter().map(|_| None).collect())
    }

    /// The Grundy value of a term, if it is a large heap of an octal game.
    #[inline]
    pub fn value(
        &mut self,
        kind: usize,
        words: &[i64],
        mover: &mut Mover,
    ) -> Result<Option<u32>, Error> {
        let &[heap] = words else { return Ok(None) };
        let Some(octal) = self.of_large_heap(kind, heap as u64, mover)? else { return Ok(None) };
        // A sequence holds its values in 32 bits.
        Ok(Some(octal.sequence().value_within(heap as u64, mover.machine.meter.budget())? as u32))
    }

    /// The octal game that a kind is, if that is how a heap of this size gets its value.
    #[inline]
    pub fn of_large_heap(
        &mut self,
        kind: usize,
        heap: u64,
        mover: &mut Mover,
    ) -> Result<Option<&mut Octal>, Error> {
        if heap > LARGEST_SEARCHED_HEAP { self.of_kind(kind, heap, mover) } else { Ok(None) }
    }

    /// The octal game that a kind is, for heaps up to `heap`, even if those are small.
    pub fn of_any_heap(
        &mut self,
        kind: usize,
        heap: u64,
        mover: &mut Mover,
    ) -> Result<Option<&mut Octal>, Error> {
        self.of_kind(kind, heap.max(LARGEST_SEARCHED_HEAP + 1), mover)
    }

    /// The octal game that a kind is, if to confirm that is quick, or quicker than a search of
    /// the heaps up to `heap`.
    #[inline]
    pub fn of_kind(
        &mut self,
        kind: usize,
        heap: u64,
        mover: &mut Mover,
    ) -> Result<Option<&mut Octal>, Error> {
        let known = match &mut self.0[kind] {
            Some(known) => known,
            unknown => unknown.insert(Octal::suspected(kind, mover)?),
        };
        match known {
            Some(octal) if octal.is_worth_confirming(heap) => {
                if !octal.confirm(mover)? {
                    *known = None;
                }
                Ok(known.as_mut())
            }
            _ => Ok(None),
        }
    }
}

/// A kind of term whose large heaps move as in an octal game.
pub(super) struct Octal {
    kind: usize,
    /// The moves of even heaps and of odd ones.
    segments: [Vec<Segment>; 2],
    /// The segments hold only beyond this heap.
    last_doubtful_heap: u64,
    digits: Digits,
    /// Once the small heaps have confirmed the game.
    sequence: Option<Sequence>,
}

impl Octal {
    /// It takes at most a fraction of a second, and mostly microseconds.
    fn suspected(kind: usize, mover: &mut Mover) -> Result<Option<Self>, Error> {
        let found = Self::of_large_heaps(kind, mover);
        mover.machine.blamed = None;
        // A limit looks like a rule that is too hard, and must not be remembered as one.
        mover.machine.meter.spend(0)?;
        Ok(found)
    }

    fn of_large_heaps(kind: usize, Mover { program, machine, .. }: &mut Mover) -> Option<Self> {
        let rules = &program.file.kinds[kind].rules;
        let mut leaves = rules.iter().flat_map(|rule| &rule.leaves);
        let mut variables = program.plans[kind].iter().flat_map(|plan| &plan.sorts);
        let is_one_heap = program.sorts[kind] == [Sort::Number]
            && leaves.all(|leaf| leaf.kind == kind && leaf.clauses.is_empty())
            && variables.all(|sort| !sort.is_list());
        if !is_one_heap {
            return None;
        }
        machine.lists.top = program.constants.top;
        let threshold = &mut Threshold::default();
        let [even, odd] = [0, 1].map(|parity| {
            let heap = Affine { slope: 2, constant: parity };
            let segments = symbolic::segments(rules, heap, machine, threshold)?;
            Some((digits(&segments, heap, threshold)?, segments))
        });
        let (digits, even) = even?;
        let (_, odd) = odd.filter(|(own, _)| *own == digits)?;
        let last_doubtful_heap = threshold.0.checked_mul(2)?.max(*digits.keys().last()?);
        Some(Self { kind, segments: [even, odd], last_doubtful_heap, digits, sequence: None })
    }

    fn is_worth_confirming(&self, heap: u64) -> bool {
        let doubtful = self.last_doubtful_heap;
        let is_quick = self.sequence.is_some() || doubtful <= LARGEST_SEARCHED_HEAP;
        doubtful < if is_quick { heap } else { heap / COST_OF_CONFIRMING }
    }

    /// Whether the small heaps are of the same game. The other methods may be used once they are.
    fn confirm(&mut self, mover: &mut Mover) -> Result<bool, Error> {
        if self.sequence.is_none() {
            for heap in 0..=self.last_doubtful_heap {
                match self.compare_moves(heap, mover) {
                    Ok(()) => {}
                    Err(Some(stop @ Error::Stopped(_))) => return Err(stop),
                    // A faulty rule is for the search to report, if it gets there.
                    Err(_) => return Ok(false),
                }
            }
            self.sequence = HeapGame::of_digits(&self.digits).map(Sequence::new);
        }
        Ok(self.sequence.is_some())
    }

    /// Fails with `None` if the moves of `heap` are not exactly those of the digits.
    fn compare_moves(&mut self, heap: u64, mover: &mut Mover) -> Result<(), Option<Error>> {
        let mut moves = FxHashSet::default();
        mover.runs(self.kind, &[heap as i64], |run, machine| {
            for index in 0..run.count {
                machine.meter.spend(steps::LOOKUP).map_err(Error::from)?;
                let left = run.leaves.iter().flat_map(|leaf| {
                    let size = run.words(leaf, index).sum::<i64>() as u64;
                    // Three heaps are too many already.
                    std::iter::repeat_n(size, leaf.copies.min(3) as usize)
                });
                let mut left = left.filter(|&size| size > 0);
                let (smaller, larger, bit) = match [left.next(), left.next(), left.next()] {
                    [None, ..] if heap > 0 => {
                        *self.digits.entry(heap).or_default() |= LEAVES_NOTHING;
                        continue;
                    }
                    [Some(only), None, _] => (0, only, LEAVES_ONE_HEAP),
                    [Some(a), Some(b), None] => (a.min(b), a.max(b), LEAVES_TWO_HEAPS),
                    _ => return Err(None),
                };
                let digit =
                    heap.checked_sub(smaller + larger).and_then(|take| self.digits.get(&take));
                digit.filter(|&digit| digit & bit != 0).ok_or(None)?;
                moves.insert((smaller, larger));
            }
            Ok(())
        })?;
        let count = |(take, digit): (&u64, &u8)| {
            u64::from(digit & LEAVES_ONE_HEAP != 0)
                + u64::from(digit & LEAVES_TWO_HEAPS != 0) * ((heap - take) / 2)
        };
        let expected: u64 = self.digits.range(..heap).map(count).sum();
        if moves.len() as u64 == expected { Ok(()) } else { Err(None) }
    }

    pub fn sequence(&mut self) -> &mut Sequence {
        self.sequence.as_mut().expect("the game has been confirmed")
    }

    /// The moves of a heap beyond the doubtful ones, in runs that may be of any length.
    pub fn runs(&self, heap: u64) -> Result<Vec<LongRun>, Error> {
        debug_assert!(heap > self.last_doubtful_heap);
        let run = |segment| LongRun::of(segment, self.kind, heap / 2);
        let runs = self.segments[heap as usize % 2].iter().map(run).collect::<Option<_>>();
        runs.ok_or_else(|| {
            Error::invalid(format!("in the moves of a heap of {heap}: {}", Fault::Overflow))
        })
    }
}

/// The digits that the moves of a large `heap` spell, if they are all the moves of those digits.
fn digits(segments: &[Segment], heap: Affine, threshold: &mut Threshold) -> Option<Digits> {
    let mut digits = Digits::new();
    // For each take, ranges of sizes that one part of a split may have.
    let mut parts: BTreeMap<u64, Vec<[Affine; 2]>> = BTreeMap::new();
    for Segment { ends, length, .. } in segments {
        let [near, far] = ends.each_ref().map(|end| {
            Vec::from_iter(end.heaps.iter().copied().filter(|&size| size != Affine::of(0)))
        });
        let taken =
            |left: &[Affine]| left.iter().try_fold(heap, |rest, &it| rest.minus(it))?.as_constant();
        let take = taken(&near).filter(|&take| taken(&far) == Some(take))?.try_into().ok()?;
        *digits.entry(take).or_default() |= match (&near[..], &far[..]) {
            ([_], [_]) if take > 0 => LEAVES_ONE_HEAP,
            (&[a, b], &[c, d]) if a == c || a.max(c).minus(a.min(c))? == *length => {
                parts.entry(take).or_default().extend([[a.min(c), a.max(c)], [b.min(d), b.max(d)]]);
                LEAVES_TWO_HEAPS
            }
            _ => return None,
        };
    }
    for (take, mut ranges) in parts {
        ranges.sort_unstable();
        let mut least_missing = Affine::of(1);
        for [first, last] in ranges {
            if threshold.compare(first, least_missing).is_le()
                && threshold.compare(last, least_missing).is_ge()
            {
                least_missing = last.plus(Affine::of(1))?;
            }
        }
        if least_missing != heap.minus(Affine::of(take as i64))? {
            return None;
        }
    }
    Some(digits)
}

/// A segment, for one heap. From one move to the next, no heap changes by more than 1.
pub(super) struct LongRun {
    count: u64,
    rule: usize,
    leaves: Vec<Left>,
    /// Those of the first move, and their steps.
    heaps: [Vec<i64>; 2],
    variables: [Vec<i64>; 2],
}

impl LongRun {
    fn of(segment: &Segment, kind: usize, half: u64) -> Option<Self> {
        let length = segment.length.at(half)?;
        let line = |near: &[Affine], far: &[Affine]| {
            let point = |(near, far): (&Affine, &Affine)| {
                Some((near.at(half)?, far.minus(*near)?.at(half)? / length.max(1)))
            };
            let points: Option<(Vec<_>, Vec<_>)> = near.iter().zip(far).map(point).collect();
            points.map(<[_; 2]>::from)
        };
        let [near, far] = &segment.ends;
        let heaps = line(&near.heaps, &far.heaps)?;
        let is_one_move = heaps[1].iter().all(|&step| step == 0);
        Some(Self {
            count: if is_one_move { 1 } else { length.unsigned_abs() + 1 },
            rule: segment.rule,
            leaves: (0..near.heaps.len())
                .map(|at| Left { kind, words: at..at + 1, copies: 1 })
                .collect(),
            heaps,
            variables: line(&near.variables, &far.variables)?,
        })
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// Gives `machine` the variables of the first move.
    pub fn start(&self, machine: &mut Machine) -> Run<'_> {
        let Self { count, rule, ref leaves, heaps: [ref starts, ref steps], .. } = *self;
        let [variables, variable_steps] = &self.variables;
        machine.variables[..variables.len()].copy_from_slice(variables);
        Run { count, leaves, starts, steps, rule, variable_steps }
    }
}

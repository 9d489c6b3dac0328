//! The lost sums of a few kinds of heap, all at once, as a decision diagram.
//!
//! A sum is a count for each kind, and the kinds are *levels*, each with options on lower ones. A
//! set of sums is cut into *slices* by the count at the top level: with none of that heap, with
//! one, with two, and so on. Each slice is a set of sums of the lower levels. If the quotient is
//! finite, the slices of every set that turns up repeat, so the set is a [`Lasso`] of lower sets.
//! Equal sets are stored once, and each operation remembers its results, as in Bryant's diagrams.
//!
//! The sums that are lost, if those in a set W count as won, are the *kernel* of W. In misère play
//! W holds the empty sum alone. The kernel is found slice by slice:
//!
//! ```text
//! kernel(W)[0]     = kernel(W[0])
//! kernel(W)[j + 1] = kernel(W[j + 1] ∪ {X : X + an option of the top heap is in kernel(W)[j]})
//! ```
//!
//! Once W's slice and the added set both come round again, so does all that follows. Nothing is
//! guessed, so nothing has to be taken back. If the quotient is infinite, some lasso never closes.

use std::collections::hash_map::Entry;

use hardnut_budget::{Budget, Effort, Lease, steps};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{GaveUp, Limits};
use crate::support::{Periodicity, gcd};

/// A result in a table that may be half empty, and a short lasso if the result is a new set.
const BYTES_PER_RESULT: u64 = 96;

/// Of a set among those of its level. Below all levels there is only the empty sum, and a set is 1
/// if it holds that. At every level 0 is the empty set.
pub(super) type SetId = u32;

const EMPTY: SetId = 0;

/// A sum of heaps, as their levels in ascending order.
pub(super) type Word = SmallVec<[u16; 8]>;

/// Slices that repeat for ever from `loop_start` on. It is as short as it can be, so it is unique.
#[derive(PartialEq, Eq, Hash)]
struct Lasso {
    slices: Slices,
    loop_start: u32,
}

type Slices = SmallVec<[SetId; 6]>;

impl Lasso {
    fn new(mut slices: Slices, loop_start: usize) -> Self {
        let least = Periodicity::least(&slices, loop_start);
        slices.truncate(least.length());
        Self { slices, loop_start: least.preperiod as u32 }
    }

    fn period(&self) -> usize {
        self.slices.len() - self.loop_start as usize
    }

    /// The place of the slice that follows the one at `place`.
    fn next(&self, place: usize) -> usize {
        if place + 1 < self.slices.len() { place + 1 } else { self.loop_start as usize }
    }

    /// The slices for the counts 0, 1, 2 and so on, without end.
    fn unrolled(&self) -> impl Iterator<Item = SetId> {
        std::iter::successors(Some(0), |&place| Some(self.next(place))).map(|at| self.slices[at])
    }
}

/// One kind of heap, and the sets of sums of it and of the lower kinds.
struct Level {
    /// At least one.
    options: Vec<Word>,
    sets: IndexSet<Lasso, FxBuildHasher>,
    unions: FxHashMap<[SetId; 2], SetId>,
    completions: FxHashMap<(SetId, u16), SetId>,
    kernels: FxHashMap<SetId, SetId>,
    /// The different values of `kernels`. Each shows the quotient to have one more class.
    different_kernels: FxHashSet<SetId>,
    /// By a set of the level below: the sums that some option of this heap completes to a member.
    answered: FxHashMap<SetId, SetId>,
    lease: Lease,
}

impl Level {
    fn new(options: Vec<Word>, budget: &Budget) -> Self {
        Self {
            options,
            sets: IndexSet::from_iter([Lasso::new(Slices::from_slice(&[EMPTY]), 0)]),
            unions: FxHashMap::default(),
            completions: FxHashMap::default(),
            kernels: FxHashMap::default(),
            different_kernels: FxHashSet::default(),
            answered: FxHashMap::default(),
            lease: Lease::empty(budget),
        }
    }

    fn lasso(&self, set: SetId) -> &Lasso {
        &self.sets[set as usize]
    }

    /// The set that an operation has found. The work and the memory of that are counted here.
    fn set(&mut self, lasso: Lasso, effort: &mut Effort) -> Result<SetId, GaveUp> {
        effort.try_spend(steps::LOOKUP as usize * (2 + lasso.slices.len()))?;
        let spilled = if lasso.slices.spilled() { lasso.slices.capacity() } else { 0 };
        let (set, is_new) = self.sets.insert_full(lasso);
        let owned = if is_new { spilled * size_of::<SetId>() } else { 0 };
        self.lease.grow(BYTES_PER_RESULT + owned as u64)?;
        SetId::try_from(set).map_err(|_| GaveUp::TooLarge)
    }
}

/// Its operations recurse once for each level.
#[derive(Default)]
pub(super) struct Diagram {
    levels: Vec<Level>,
}

impl Diagram {
    /// Makes these the options of the levels. What is known of the unchanged lowest ones is kept.
    pub(super) fn define(&mut self, options: Vec<Vec<Word>>, budget: &Budget) {
        let same = self.levels.iter().zip(&options).take_while(|(own, new)| own.options == **new);
        let kept = same.count();
        self.levels.truncate(kept);
        self.levels.extend(options.into_iter().skip(kept).map(|it| Level::new(it, budget)));
    }

    pub(super) fn levels(&self) -> u16 {
        self.levels.len() as u16
    }

    /// The sums that are lost in misère play.
    pub(super) fn lost(&mut self, limits: Limits, effort: &mut Effort) -> Result<SetId, GaveUp> {
        let mut empty_sum = 1;
        for level in &mut self.levels {
            let slices = Slices::from_slice(&[empty_sum, EMPTY]);
            empty_sum = level.set(Lasso::new(slices, 1), effort)?;
        }
        kernel(&mut self.levels, empty_sum, limits, effort)
    }

    /// The sums that one more heap of this `level` completes to a member of `set`.
    pub(super) fn completions(
        &mut self,
        set: SetId,
        level: u16,
        effort: &mut Effort,
    ) -> Result<SetId, GaveUp> {
        completions(&mut self.levels, set, level, effort)
    }

    pub(super) fn holds_empty_sum(&self, set: SetId) -> bool {
        self.levels.iter().rfold(set, |set, level| level.lasso(set).slices[0]) != EMPTY
    }
}

fn kernel(
    levels: &mut [Level],
    won: SetId,
    limits: Limits,
    effort: &mut Effort,
) -> Result<SetId, GaveUp> {
    let Some((top, below)) = levels.split_last_mut() else { return Ok(1 - won) };
    if let Some(&known) = top.kernels.get(&won) {
        return Ok(known);
    }
    let mut slices = Slices::new();
    // For each slice, all that it and the later ones follow from.
    let mut states = SmallVec::<[(usize, SetId); 6]>::new();
    let mut state = (0, EMPTY);
    let loop_start = loop {
        if let Some(count) = states.iter().position(|&earlier| earlier == state) {
            break count;
        }
        if states.len() == limits.copies {
            return Err(GaveUp::TooLarge);
        }
        states.push(state);
        let (place, won_by_top_heap) = state;
        let all_won = union(below, top.lasso(won).slices[place], won_by_top_heap, effort)?;
        let lost = kernel(below, all_won, limits, effort)?;
        slices.push(lost);
        state = (top.lasso(won).next(place), answered(top, below, lost, effort)?);
    };
    let lost = top.set(Lasso::new(slices, loop_start), effort)?;
    top.different_kernels.insert(lost);
    if top.different_kernels.len() > limits.classes {
        return Err(GaveUp::TooLarge);
    }
    top.kernels.insert(won, lost);
    Ok(lost)
}

/// The sums of lower levels beside which some move of the `top` heap leaves a member of `lost`.
fn answered(
    top: &mut Level,
    below: &mut [Level],
    lost: SetId,
    effort: &mut Effort,
) -> Result<SetId, GaveUp> {
    let unknown = match top.answered.entry(lost) {
        Entry::Occupied(known) => return Ok(*known.get()),
        Entry::Vacant(unknown) => unknown,
    };
    let mut by_option = Vec::new();
    for option in &top.options {
        effort.try_spend(steps::LOOKUP as usize * option.len())?;
        let add_heap = |set, &level| completions(below, set, level, effort);
        by_option.push(option.iter().try_fold(lost, add_heap)?);
    }
    // In one order, different heaps ask for the same unions more often.
    by_option.sort_unstable();
    by_option.dedup();
    let all = by_option.into_iter().try_fold(EMPTY, |all, set| union(below, all, set, effort))?;
    Ok(*unknown.insert(all))
}

fn union(levels: &mut [Level], a: SetId, b: SetId, effort: &mut Effort) -> Result<SetId, GaveUp> {
    let pair = [a.min(b), a.max(b)];
    if a == b || pair[0] == EMPTY {
        return Ok(pair[1]);
    }
    let (top, below) = levels.split_last_mut().expect("below all levels there are only two sets");
    if let Some(&known) = top.unions.get(&pair) {
        return Ok(known);
    }
    let [a, b] = pair.map(|set| top.lasso(set));
    let loop_start = a.loop_start.max(b.loop_start) as usize;
    let period = a.period() / gcd(a.period() as u64, b.period() as u64) as usize * b.period();
    let mut slices = Slices::new();
    for (a, b) in a.unrolled().zip(b.unrolled()).take(loop_start + period) {
        slices.push(union(below, a, b, effort)?);
    }
    let both = top.set(Lasso::new(slices, loop_start), effort)?;
    top.unions.insert(pair, both);
    Ok(both)
}

fn completions(
    levels: &mut [Level],
    set: SetId,
    level: u16,
    effort: &mut Effort,
) -> Result<SetId, GaveUp> {
    let (top, below) = levels.split_last_mut().expect("the heap is of one of the levels");
    if let Some(&known) = top.completions.get(&(set, level)) {
        return Ok(known);
    }
    let lasso = top.lasso(set);
    let slices = if usize::from(level) == below.len() {
        lasso.unrolled().skip(1).take(lasso.slices.len()).collect()
    } else {
        let complete = |&slice| completions(below, slice, level, effort);
        lasso.slices.iter().map(complete).collect::<Result<_, _>>()?
    };
    let found = top.set(Lasso::new(slices, lasso.loop_start as usize), effort)?;
    top.completions.insert((set, level), found);
    Ok(found)
}

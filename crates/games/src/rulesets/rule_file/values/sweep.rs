//! The lost positions of a term, without its Grundy values.
//!
//! The positions of a box are taken in the order of a dictionary. If every move leaves one earlier
//! position or nothing, a position is won as soon as one of its moves leads to a lost one. That
//! takes a bit of memory for each position, and the rest of its moves are never listed.
//!
//! Lost positions are rare, so a run of moves need not be gone through either. Each line in the
//! run's direction remembers its first and its last lost position, which nearly always decides.

use hardnut_budget::{Lease, Meter, Stop};

use crate::Error;
use crate::rulesets::rule_file::moves::{Mover, Run};
use crate::support::advance;

/// Beyond this many arguments a box has short sides, and too many directions.
const MOST_ARGUMENTS_WITH_LINES: usize = 4;

/// Why the moves of a position were not all listed.
enum Finding {
    Won,
    /// A move leaves something whose outcome the sweep does not have.
    Unsuited,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Finding {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// Shows `visit` each lost term of a `kind` whose arguments are all numbers below `side`, in order.
///
/// Returns false if the rules turn out not to suit a sweep. All that was shown by then is true.
pub(in crate::rulesets::rule_file) fn lost_positions(
    kind: usize,
    side: u32,
    mover: &mut Mover,
    visit: &mut dyn FnMut(&[i64]) -> Result<(), Stop>,
) -> Result<bool, Error> {
    let budget = mover.machine.meter.budget().clone();
    let arity = mover.program.sorts[kind].len();
    let volume = (side as usize).checked_pow(arity as u32).ok_or(Stop::Memory)?;
    let mut sweep = Sweep {
        kind,
        side: side.into(),
        lease: Lease::new(&budget, volume as u64 / 8)?,
        is_lost: vec![0; volume.div_ceil(64)],
        directions: Vec::new(),
        present: 0,
    };
    let mut position = vec![0; arity];
    for index in 0..volume {
        if index % (1 << 20) == 0 {
            budget.report("sweeping", Some(index as f64 / volume as f64));
        }
        sweep.present = index;
        match mover.runs(kind, &position, |run, machine| sweep.try_run(&run, &mut machine.meter)) {
            Ok(()) => {
                sweep.is_lost[index / 64] |= 1 << (index % 64);
                sweep.directions.iter_mut().for_each(|lines| lines.add(&position, sweep.side));
                visit(&position)?;
            }
            Err(Finding::Won) => {}
            Err(Finding::Unsuited) => return Ok(false),
            Err(Finding::Failed(error)) => return Err(error),
        }
        advance(&mut position, 0, sweep.side - 1);
    }
    Ok(true)
}

struct Sweep {
    kind: usize,
    side: i64,
    /// A bit for each position, the last argument varying fastest.
    is_lost: Vec<u64>,
    directions: Vec<Lines>,
    /// The index of the position whose moves are being tried.
    present: usize,
    lease: Lease,
}

impl Sweep {
    #[inline]
    fn try_run(&mut self, run: &Run<'_>, meter: &mut Meter) -> Result<(), Finding> {
        let leaf = match run.leaves {
            [] => return Err(Finding::Won),
            [leaf] if leaf.kind == self.kind && leaf.copies == 1 => leaf,
            _ => return Err(Finding::Unsuited),
        };
        // The box and the order are both convex, so the moves between the ends are earlier too.
        let first = self.earlier_index(run.words(leaf, 0))?;
        let last = self.earlier_index(run.words(leaf, run.count - 1))?;
        let by_lines = if run.count > 1 { self.ask_lines(run)? } else { None };
        let wins = match by_lines {
            Some(wins) => wins,
            None => {
                meter.spend(run.count)?;
                let stride = first.abs_diff(last) / (run.count as usize - 1).max(1);
                (first.min(last)..=first.max(last))
                    .step_by(stride.max(1))
                    .any(|at| self.is_lost(at))
            }
        };
        if wins { Err(Finding::Won) } else { Ok(()) }
    }

    #[inline]
    fn earlier_index(&self, mut position: impl Iterator<Item = i64>) -> Result<usize, Finding> {
        let side = self.side;
        let index = position.try_fold(0, |index, at| (at < side).then(|| index * side + at));
        index
            .map(|index| index as usize)
            .filter(|&index| index < self.present)
            .ok_or(Finding::Unsuited)
    }

    #[inline]
    fn is_lost(&self, index: usize) -> bool {
        self.is_lost[index / 64] >> (index % 64) & 1 == 1
    }

    /// Whether a run holds a lost position, if the lines of its direction can tell.
    #[inline]
    fn ask_lines(&mut self, run: &Run<'_>) -> Result<Option<bool>, Stop> {
        let steps = run.steps;
        if steps.len() > MOST_ARGUMENTS_WITH_LINES || steps.iter().any(|step| step.abs() > 1) {
            return Ok(None);
        }
        let is_own = |lines: &Lines| lines.steps.iter().zip(steps).all(|(a, b)| a == b);
        let direction = match self.directions.iter().position(is_own) {
            Some(direction) => direction,
            None => self.add_direction(steps)?,
        };
        let lines = &self.directions[direction];
        let start = run.starts[lines.axis];
        let end = start + steps[lines.axis] * (run.count as i64 - 1);
        let covered = start.min(end) as u32..=start.max(end) as u32;
        let [first, last] = lines.extremes[lines.number(run.starts, self.side)];
        let are_around = first < *covered.start() && last > *covered.end();
        Ok((!are_around)
            .then(|| covered.contains(&first) || (first < last && covered.contains(&last))))
    }

    #[cold]
    fn add_direction(&mut self, steps: &[i64]) -> Result<usize, Stop> {
        let count = (self.side as usize).pow(steps.len() as u32 - 1);
        self.lease.grow((count * size_of::<[u32; 2]>()) as u64)?;
        let axis = steps.iter().position(|&step| step != 0).expect("the moves of a run differ");
        let mut lines = Lines { steps: steps.to_vec(), axis, extremes: vec![[u32::MAX, 0]; count] };
        let mut position = vec![0; steps.len()];
        for index in 0..self.present {
            if self.is_lost(index) {
                lines.add(&position, self.side);
            }
            advance(&mut position, 0, self.side - 1);
        }
        self.directions.push(lines);
        Ok(self.directions.len() - 1)
    }
}

/// The lines of one direction. A line that leaves the box comes in again at the opposite face, so
/// that each has exactly one position for each value of the argument `axis`.
struct Lines {
    /// Each is −1, 0 or 1, and that of the axis is not 0.
    steps: Vec<i64>,
    axis: usize,
    /// For each line, the least and the greatest value of that argument at a lost position.
    extremes: Vec<[u32; 2]>,
}

impl Lines {
    /// A line is known by its position at which the axis is 0.
    #[inline]
    fn number(&self, position: &[i64], side: i64) -> usize {
        let distance = position[self.axis] * self.steps[self.axis];
        let others =
            position.iter().zip(&self.steps).enumerate().filter(|&(at, _)| at != self.axis);
        others.fold(0, |number, (_, (argument, step))| {
            let unwrapped = argument - step * distance;
            let wrapped =
                unwrapped + side * (i64::from(unwrapped < 0) - i64::from(unwrapped >= side));
            number * side + wrapped
        }) as usize
    }

    fn add(&mut self, position: &[i64], side: i64) {
        let number = self.number(position, side);
        let [first, last] = &mut self.extremes[number];
        let along = position[self.axis] as u32;
        *first = along.min(*first);
        *last = along.max(*last);
    }
}

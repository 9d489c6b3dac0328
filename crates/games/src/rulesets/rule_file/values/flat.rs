//! Grundy values of terms of numbers, by a depth-first search that keeps its own stack.
//!
//! Moves are cheap here and may be very many, so none is kept: a term whose options are not all
//! known yet lists them again later.

use hardnut_budget::{Budget, Lease, Meter, Stop, steps};

use super::memo::{ENDLESS, Memo, MemoCell, OPEN, UNKNOWN, value_of};
use crate::Error;
use crate::rulesets::rule_file::moves::{Left, Mover, Run};
use crate::rulesets::rule_file::octal::Octals;
use crate::rulesets::rule_file::program::Program;
use crate::rulesets::rule_file::term::{Term, Words};

/// Unknown options are put in order this many at a time.
const BATCH: usize = 1 << 16;

/// The two hottest loops take so many items a turn, which saves a fifth or more on Wythoff's game.
const UNROLLED: usize = 4;

pub(super) struct FlatSearch {
    memos: Vec<Memo>,
    memo_bytes: usize,
    /// Terms that wait for a value, each as its arguments and then its kind.
    stack: Vec<i64>,
    /// Options of the term being visited that have no value yet, and are not on the stack yet.
    unknown: Vec<Term>,
    /// The sum of that term's arguments.
    size: i128,
    /// For each value, the last visit at which an option had it. Its length is a power of two.
    seen_at: Vec<u64>,
    visit: u64,
    found_cycle: bool,
    /// Of the memos and the stack, as they were when last looked at.
    lease: Lease,
}

impl FlatSearch {
    pub fn new(program: &Program, budget: &Budget) -> Self {
        Self {
            memos: program.sorts.iter().map(|sorts| Memo::new(sorts.len())).collect(),
            memo_bytes: 0,
            stack: Vec::new(),
            unknown: Vec::new(),
            size: 0,
            seen_at: vec![0],
            visit: 0,
            found_cycle: false,
            lease: Lease::empty(budget),
        }
    }

    /// The Grundy value of a term, or `None` if play from it can go on for ever.
    ///
    /// Each term within reach lists its moves at most twice.
    pub fn value(
        &mut self,
        kind: usize,
        arguments: &[i64],
        octals: &mut Octals,
        mover: &mut Mover,
    ) -> Result<Option<u32>, Error> {
        if let Some(value) = octals.value(kind, arguments, mover)? {
            return Ok(Some(value));
        }
        if self.memos[kind].get(arguments) == UNKNOWN {
            self.stack.extend(arguments.iter().copied().chain([kind as i64]));
            if let Err(error) = self.search(octals, mover) {
                *self = Self::new(&mover.program, mover.machine.meter.budget());
                return Err(error);
            }
        }
        Ok(value_of(self.memos[kind].get(arguments)))
    }

    fn search(&mut self, octals: &mut Octals, mover: &mut Mover) -> Result<(), Error> {
        while let Some(&kind) = self.stack.last() {
            let kind = kind as usize;
            let height = self.stack.len();
            let start = height - 1 - mover.program.sorts[kind].len();
            let arguments = Words::from_slice(&self.stack[start..height - 1]);
            let before = self.memos[kind].get(&arguments);
            let after = match before {
                // The open terms on the stack are the line of play that leads to the cycle.
                OPEN if self.found_cycle => ENDLESS,
                UNKNOWN if let Some(value) = octals.value(kind, &arguments, mover)? => {
                    self.make_room_for(value as usize);
                    !value
                }
                OPEN | UNKNOWN if !self.found_cycle => {
                    self.visit += 1;
                    self.size = size(&arguments);
                    mover.runs(kind, &arguments, |run, machine| {
                        self.mark(run, &mut machine.meter)
                    })?;
                    self.stack_unknown()?;
                    if self.found_cycle || self.stack.len() > height { OPEN } else { !self.mex() }
                }
                settled_or_not_needed => settled_or_not_needed,
            };
            if after != OPEN {
                self.stack.truncate(start);
            }
            match before {
                _ if before == after => mover.machine.meter.spend(steps::LOOKUP)?,
                UNKNOWN => self.add(kind, &arguments, after)?,
                _ => self.memos[kind].set(&arguments, after),
            }
        }
        self.found_cycle = false;
        Ok(())
    }

    fn add(&mut self, kind: usize, arguments: &[i64], cell: MemoCell) -> Result<(), Stop> {
        let spare_bytes = self.spare_bytes()?;
        let memo = &mut self.memos[kind];
        let before = memo.bytes();
        memo.add(arguments, cell, spare_bytes)?;
        self.memo_bytes = (self.memo_bytes + memo.bytes()).saturating_sub(before);
        Ok(())
    }

    fn spare_bytes(&mut self) -> Result<usize, Stop> {
        let used =
            self.memo_bytes + size_of::<i64>() * (self.stack.capacity() + self.seen_at.len());
        self.lease.resize(used as u64)?;
        Ok(self.lease.room().try_into().unwrap_or(usize::MAX))
    }

    fn mex(&mut self) -> u32 {
        let is_seen = |visit: &u64| *visit == self.visit;
        let (blocks, _) = self.seen_at.as_chunks::<UNROLLED>();
        let full = UNROLLED * blocks.iter().take_while(|block| block.iter().all(is_seen)).count();
        let value = full + self.seen_at[full..].iter().take_while(|visit| is_seen(visit)).count();
        self.make_room_for(value);
        value as u32
    }

    #[inline]
    fn make_room_for(&mut self, value: usize) {
        if value >= self.seen_at.len() {
            self.seen_at.resize((value + 1).next_power_of_two(), 0);
        }
    }

    /// Marks the values of these moves, and notes each term whose value is still unknown.
    #[inline]
    fn mark(&mut self, run: Run<'_>, meter: &mut Meter) -> Result<(), Error> {
        if run.count == 1 {
            return Ok(self.mark_one(run.leaves, run.starts)?);
        }
        let is_marked = match run.leaves {
            [only] => self.mark_in_strides(run, [only]),
            [first, second] => self.mark_in_strides(run, [first, second]),
            _ => None,
        };
        Ok(match is_marked {
            Some(()) => meter.spend(run.count),
            None => self.mark_each(run, meter),
        }?)
    }

    /// Walks straight through the flat tables, and gives up at a term that has no value there.
    #[inline(never)] // Within its caller, the loop is short of registers.
    fn mark_in_strides<const PARTS: usize>(
        &mut self,
        run: Run<'_>,
        leaves: [&Left; PARTS],
    ) -> Option<()> {
        let mut walks = [(&[][..], 0, 0); PARTS];
        for (walk, leaf) in walks.iter_mut().zip(leaves) {
            let memo = &self.memos[leaf.kind];
            let index = |number| memo.index(run.words(leaf, number));
            index(run.count - 1)?;
            let first = index(0)?;
            *walk = (&memo.cells[..], first, index(1)?.wrapping_sub(first));
        }
        let seen_at = &mut self.seen_at[..];
        let visit = self.visit;
        let mut mark_next = || {
            let mut sum = 0;
            for (cells, index, stride) in &mut walks {
                // The cells without a value read as values too large to have been seen.
                sum ^= Some(!cells[*index] as usize).filter(|&value| value < seen_at.len())?;
                *index = index.wrapping_add(*stride);
            }
            seen_at[sum] = visit;
            Some(())
        };
        // With two parts, a turn is long enough already.
        let unrolled = if PARTS == 1 { UNROLLED as u64 } else { 1 };
        for _ in 0..run.count / unrolled {
            (0..unrolled).try_for_each(|_| mark_next())?;
        }
        (0..run.count % unrolled).try_for_each(|_| mark_next())
    }

    fn mark_each(&mut self, run: Run<'_>, meter: &mut Meter) -> Result<(), Stop> {
        let mut arguments = run.starts.to_vec();
        for number in 0..run.count {
            meter.spend(steps::LOOKUP + arguments.len() as u64)?;
            for ((argument, start), step) in arguments.iter_mut().zip(run.starts).zip(run.steps) {
                *argument = start + step * number as i64;
            }
            self.mark_one(run.leaves, &arguments)?;
        }
        Ok(())
    }

    #[inline]
    fn mark_one(&mut self, leaves: &[Left], arguments: &[i64]) -> Result<(), Stop> {
        let mut sum = 0;
        for leaf in leaves {
            let arguments = &arguments[leaf.words.clone()];
            match self.memos[leaf.kind].get(arguments) {
                UNKNOWN => self.unknown.push(Term { kind: leaf.kind, words: arguments.into() }),
                OPEN | ENDLESS => self.found_cycle = true,
                _ if leaf.copies % 2 == 0 => {}
                known => sum ^= !known,
            }
        }
        // If a part has no value, this visit's marks will not be used.
        self.seen_at[sum as usize] = self.visit;
        if self.unknown.len() < BATCH { Ok(()) } else { self.stack_unknown() }
    }

    /// The options least like their parent go on top. They are usually the nearest to the end of
    /// the game, so the others then find their own options known, and the stack stays short.
    fn stack_unknown(&mut self) -> Result<(), Stop> {
        self.unknown.sort_unstable_by_key(|term| size(&term.words).abs_diff(self.size));
        let numbers: usize = self.unknown.iter().map(|term| term.words.len() + 1).sum();
        let height = self.stack.len() + numbers;
        if height > self.stack.capacity() && height * size_of::<i64>() > self.spare_bytes()? {
            return Err(Stop::Memory);
        }
        for Term { kind, words } in self.unknown.drain(..) {
            self.stack.extend(words.into_iter().chain([kind as i64]));
        }
        Ok(())
    }
}

fn size(arguments: &[i64]) -> i128 {
    arguments.iter().map(|&argument| i128::from(argument)).sum()
}

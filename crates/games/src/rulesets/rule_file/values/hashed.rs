//! Grundy values of terms that hold lists, by a depth-first search that keeps its own stack.
//!
//! Making and finding an option is most of the work, so the moves of a term are listed only once,
//! and its options wait on the stack as the numbers of their records.

use hardnut_budget::{Budget, Lease, Stop, steps};

use super::memo::{ENDLESS, MemoCell, OPEN, UNKNOWN, value_of};
use super::records::{Record, Records, hash};
use crate::Error;
use crate::rulesets::rule_file::moves::{Mover, Run};

/// Terms are looked up together once they have this many words: enough for the waits on memory to
/// overlap, and few enough to stay in the nearest cache.
const WORDS_IN_A_BATCH: usize = 1 << 10;

pub(super) struct HashedSearch {
    records: Records,
    /// The terms that are open, from the root to the one that is being evaluated.
    line: Vec<Frame>,
    /// The terms that their moves leave, frame after frame.
    parts: Vec<Part>,
    /// The last of those parts, which have no record yet, and their words.
    batch: Vec<Wanted>,
    batch_words: Vec<i64>,
    /// For each value up to the number of moves, whether an option has it.
    is_taken: Vec<bool>,
    /// Of the line and its parts.
    lease: Lease,
}

struct Frame {
    record: Record,
    /// Whether it has a move that leaves nothing.
    can_end: bool,
    first_part: usize,
    /// All its parts before this one have a value.
    next_part: usize,
}

#[derive(Clone, Copy)]
struct Part {
    record: Record,
    /// An even number of copies cancel, though a cycle in them still counts.
    is_odd: bool,
    ends_a_move: bool,
}

struct Wanted {
    kind: u32,
    hash: u32,
    /// Where its words end.
    end: usize,
}

impl HashedSearch {
    pub fn new(budget: &Budget) -> Self {
        Self {
            records: Records::new(budget),
            line: Vec::new(),
            parts: Vec::new(),
            batch: Vec::new(),
            batch_words: Vec::new(),
            is_taken: Vec::new(),
            lease: Lease::empty(budget),
        }
    }

    /// The Grundy value of a term, or `None` if play from it can go on for ever.
    pub fn value(
        &mut self,
        kind: usize,
        words: &[i64],
        mover: &mut Mover,
    ) -> Result<Option<u32>, Error> {
        let root = self.records.find(kind, words, hash(kind, words))?;
        if self.records.cell(root) == UNKNOWN {
            let ending = self.search(root, mover);
            // What is still open leads to a cycle, or else was cut short.
            let cell = if ending.is_ok() { ENDLESS } else { UNKNOWN };
            self.line.drain(..).for_each(|frame| self.records.set(frame.record, cell));
            self.parts.clear();
            self.batch.clear();
            self.batch_words.clear();
            ending?;
        }
        Ok(value_of(self.records.cell(root)))
    }

    /// Ends when the root has a value, or at the first cycle.
    fn search(&mut self, root: Record, mover: &mut Mover) -> Result<(), Error> {
        let mut words = Vec::new();
        self.open(root, &mut words, mover)?;
        while let Some(frame) = self.line.last_mut() {
            let has_value = |part: &&Part| value_of(self.records.cell(part.record)).is_some();
            frame.next_part += self.parts[frame.next_part..].iter().take_while(has_value).count();
            match self.parts.get(frame.next_part) {
                None => self.close(),
                Some(part) if self.records.cell(part.record) == UNKNOWN => {
                    self.open(part.record, &mut words, mover)?;
                }
                Some(_) => break,
            }
        }
        Ok(())
    }

    /// Puts a term on the line, with the parts of all its moves. `words` is work space.
    fn open(
        &mut self,
        record: Record,
        words: &mut Vec<i64>,
        mover: &mut Mover,
    ) -> Result<(), Error> {
        let first_part = self.parts.len();
        self.line.push(Frame { record, can_end: false, first_part, next_part: first_part });
        self.records.set(record, OPEN);
        let (kind, from_its_start) = self.records.term(record);
        words.clear();
        words.extend_from_slice(&from_its_start[..mover.program.word_count(kind, from_its_start)]);
        mover.runs(kind, words, |run, machine| {
            for index in 0..run.count {
                machine.meter.spend(steps::LOOKUP)?;
                self.add_move(&run, index)?;
            }
            Ok::<(), Error>(())
        })?;
        Ok(self.look_up_batch()?)
    }

    #[inline(always)]
    fn add_move(&mut self, run: &Run<'_>, index: u64) -> Result<(), Stop> {
        for (number, leaf) in (1..).zip(run.leaves) {
            let start = self.batch_words.len();
            self.batch_words.extend(run.words(leaf, index));
            let hash = hash(leaf.kind, &self.batch_words[start..]);
            self.batch.push(Wanted { kind: leaf.kind as u32, hash, end: self.batch_words.len() });
            let ends_a_move = number == run.leaves.len();
            self.parts.push(Part { record: 0, is_odd: leaf.copies % 2 == 1, ends_a_move });
        }
        if let ([], Some(frame)) = (run.leaves, self.line.last_mut()) {
            frame.can_end = true;
        }
        if self.batch_words.len() + self.batch.len() < WORDS_IN_A_BATCH {
            Ok(())
        } else {
            self.look_up_batch()
        }
    }

    fn look_up_batch(&mut self) -> Result<(), Stop> {
        self.records.fetch(self.batch.iter().map(|wanted| wanted.hash));
        let first = self.parts.len() - self.batch.len();
        let mut start = 0;
        for (wanted, part) in self.batch.iter().zip(&mut self.parts[first..]) {
            let words = &self.batch_words[start..wanted.end];
            part.record = self.records.find(wanted.kind as usize, words, wanted.hash)?;
            start = wanted.end;
        }
        self.batch.clear();
        self.batch_words.clear();
        let bytes =
            self.parts.capacity() * size_of::<Part>() + self.line.capacity() * size_of::<Frame>();
        if bytes as u64 == self.lease.bytes() { Ok(()) } else { self.lease.resize(bytes as u64) }
    }

    /// Gives the last term of the line the least value that none of its options has.
    fn close(&mut self) {
        let frame = self.line.pop().expect("a term is open");
        let parts = &self.parts[frame.first_part..];
        // With the move that ends the game, there are too few moves to take all of these.
        self.is_taken.clear();
        self.is_taken.resize(parts.len() + 2, false);
        self.is_taken[0] = frame.can_end;
        let mut sum = 0;
        for part in parts {
            if part.is_odd {
                sum ^= !self.records.cell(part.record);
            }
            if part.ends_a_move
                && let Some(is_taken) = self.is_taken.get_mut(std::mem::take(&mut sum) as usize)
            {
                *is_taken = true;
            }
        }
        let value = self.is_taken.iter().take_while(|&&is_taken| is_taken).count();
        self.records.set(frame.record, !(value as MemoCell));
        self.parts.truncate(frame.first_part);
    }
}

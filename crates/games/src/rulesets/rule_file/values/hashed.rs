//! Grundy values of terms that hold lists, by a depth-first search that keeps its own stack.
//!
//! Making and finding an option is most of the work, so the moves of a term are listed only once,
//! and its options wait on the stack as the numbers of their records.

use hardnut_budget::{Budget, Lease, Stop, steps};

use super::memo::{ENDLESS, MemoCell, OPEN, UNKNOWN, value_of};
use super::records::{Record, Records, hash};
use super::slices::{Slice, Slices};
use crate::Error;
use crate::rulesets::rule_file::lists::{List, packed_len};
use crate::rulesets::rule_file::machine::Machine;
use crate::rulesets::rule_file::moves::{Mover, Run};

/// Terms are looked up together once they have this many words: enough for the waits on memory to
/// overlap, and few enough to stay in the nearest cache.
const WORDS_IN_A_BATCH: usize = 1 << 10;

/// Gives the value of a term from which no list can be reached, as [`HashedSearch::value`] would.
type OfNumbers<'a> = &'a mut dyn FnMut(usize, &[i64], &mut Mover) -> Result<Option<u32>, Error>;

pub(super) struct HashedSearch {
    records: Records,
    slices: Slices,
    /// The terms that are open, from the root to the one that is being evaluated.
    line: Vec<Frame>,
    /// The terms that their moves leave, frame after frame.
    parts: Vec<Part>,
    /// Further parts of the last frame, which have no record yet, and their words.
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
    slice: Slice,
    /// An even number of copies cancel, though a cycle in them still counts.
    is_odd: bool,
    ends_a_move: bool,
}

impl Part {
    const LAST: Self = Self { record: 0, slice: Slice::NONE, is_odd: true, ends_a_move: true };
}

struct Wanted {
    /// Its record is 0, unless it was known as a slice. Then it has no words.
    part: Part,
    kind: u32,
    hash: u32,
    /// Where its words end.
    end: u32,
}

impl HashedSearch {
    pub fn new(budget: &Budget) -> Self {
        Self {
            records: Records::new(budget),
            slices: Slices::default(),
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
        of_numbers: OfNumbers<'_>,
    ) -> Result<Option<u32>, Error> {
        let root = self.records.find(kind, words, hash(kind, words))?;
        if self.records.cell(root) == UNKNOWN {
            let is_one_list = matches!(mover.program.sorts[kind][..], [sort] if sort.is_list());
            let budget = mover.machine.meter.budget();
            let slices = is_one_list.then(|| Slices::new(packed_len(words[0]), budget)).flatten();
            let slice;
            (self.slices, slice) = slices.unwrap_or((Slices::default(), Slice::NONE));
            let ending = self.search(Part { record: root, slice, ..Part::LAST }, mover, of_numbers);
            self.slices = Slices::default();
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
    fn search(
        &mut self,
        root: Part,
        mover: &mut Mover,
        of_numbers: OfNumbers<'_>,
    ) -> Result<(), Error> {
        let mut words = Vec::new();
        self.open(root, &mut words, mover)?;
        while let Some(frame) = self.line.last_mut() {
            let has_value = |part: &&Part| value_of(self.records.cell(part.record)).is_some();
            frame.next_part += self.parts[frame.next_part..].iter().take_while(has_value).count();
            match self.parts.get(frame.next_part) {
                None => self.close(),
                Some(&part) if self.records.cell(part.record) == UNKNOWN => {
                    let (kind, own) = self.records.term(part.record);
                    if mover.program.leads_to_lists[kind] {
                        self.open(part, &mut words, mover)?;
                    } else {
                        let value =
                            of_numbers(kind, &own[..mover.program.sorts[kind].len()], mover)?;
                        self.records.set(part.record, value.map_or(ENDLESS, |value| !value));
                    }
                }
                Some(_) => break,
            }
        }
        Ok(())
    }

    /// Puts a term on the line, with the parts of all its moves. `words` is work space.
    fn open(
        &mut self,
        Part { record, slice, .. }: Part,
        words: &mut Vec<i64>,
        mover: &mut Mover,
    ) -> Result<(), Error> {
        let first_part = self.parts.len();
        self.line.push(Frame { record, can_end: false, first_part, next_part: first_part });
        self.records.set(record, OPEN);
        let (kind, from_its_start) = self.records.term(record);
        words.clear();
        words.extend_from_slice(&from_its_start[..mover.program.word_count(kind, from_its_start)]);
        mover.machine.meter.spend(steps::RECORD + words.len() as u64)?;
        mover.load(kind, words)?;
        let top = mover.machine.lists.top;
        for rule in 0..mover.program.plans[kind].len() {
            mover.machine.lists.top = top;
            if mover.tabulate(kind, rule) {
                self.add_table(kind, rule, self.slices.start(slice), mover)?;
            } else {
                mover.runs_of_rule(kind, words, rule, &mut |run, machine| {
                    self.add_run(&run, machine)
                })?;
            }
        }
        Ok(self.look_up_batch()?)
    }

    /// The moves that `mover` has tabulated. If the term is a slice, this is its `start`.
    #[inline]
    fn add_table(
        &mut self,
        kind: usize,
        rule: usize,
        start: Option<usize>,
        mover: &mut Mover,
    ) -> Result<(), Error> {
        let Mover { program, machine, columns, .. } = mover;
        let leaves = &program.file.kinds[kind].rules[rule].leaves;
        for row in 0..columns.rows {
            let known_words = self.batch_words.len();
            let mut arguments = &columns.arguments[..];
            let mut is_legal = true;
            for (number, leaf) in (1..).zip(leaves) {
                let own;
                (own, arguments) = arguments.split_at(leaf.arguments.len());
                let mut part = Part { ends_a_move: number == leaves.len(), ..Part::LAST };
                if let Some(start) = start.filter(|_| leaf.kind == kind)
                    && let list = List(columns.cell(own[0], row))
                    && let Some(further) = list.start_in(List(machine.variables[0]))
                {
                    part.slice = self.slices.slice(start + further, list.len());
                }
                let first_word = self.batch_words.len();
                match self.slices.record(part.slice) {
                    Some(record) => part.record = record,
                    None => {
                        for (sort, &column) in program.sorts[leaf.kind].iter().zip(own) {
                            let cell = columns.cell(column, row);
                            is_legal &= machine.lists.pack_argument(
                                cell,
                                sort.is_list(),
                                &mut self.batch_words,
                            );
                        }
                    }
                }
                self.add_part(part, leaf.kind, first_word);
            }
            machine.meter.spend((self.batch_words.len() - known_words) as u64)?;
            if is_legal {
                self.end_move(leaves.len())?;
            } else {
                self.batch_words.truncate(known_words);
                self.batch.truncate(self.batch.len() - leaves.len());
            }
        }
        Ok(())
    }

    fn add_run(&mut self, run: &Run<'_>, machine: &mut Machine) -> Result<(), Error> {
        for index in 0..run.count {
            machine.meter.spend(steps::LOOKUP)?;
            for (number, leaf) in (1..).zip(run.leaves) {
                let start = self.batch_words.len();
                self.batch_words.extend(run.words(leaf, index));
                let is_odd = leaf.copies % 2 == 1;
                let ends_a_move = number == run.leaves.len();
                self.add_part(Part { is_odd, ends_a_move, ..Part::LAST }, leaf.kind, start);
            }
            self.end_move(run.leaves.len())?;
        }
        Ok(())
    }

    /// The term whose words are the last of the batch, from `start` on.
    #[inline(always)]
    fn add_part(&mut self, part: Part, kind: usize, start: usize) {
        let hash = hash(kind, &self.batch_words[start..]);
        let end = self.batch_words.len() as u32;
        self.batch.push(Wanted { part, kind: kind as u32, hash, end });
    }

    #[inline(always)]
    fn end_move(&mut self, parts: usize) -> Result<(), Stop> {
        if let (0, Some(frame)) = (parts, self.line.last_mut()) {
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
        let mut start = 0;
        for &Wanted { mut part, kind, hash, end } in &self.batch {
            if part.record == 0 {
                part.record = self.records.find(
                    kind as usize,
                    &self.batch_words[start..end as usize],
                    hash,
                )?;
                self.slices.remember(part.slice, part.record);
            }
            self.parts.push(part);
            start = end as usize;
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

//! The moves of a term, as runs of moves that lie on a line.

mod columns;
pub(super) mod linear;
mod searched;

use std::ops::Range;
use std::sync::Arc;

use hardnut_budget::{Lease, Meter, Stop};
use hardnut_input::shortened;

pub(super) use columns::Columns;
pub(super) use searched::Searched;

use super::expression::{Clause, Place};
use super::lists::MOST_ITEMS;
use super::machine::Machine;
use super::operators::Fault;
use super::program::{FixedLeaves, Program};
use super::rule::{Leaf, Rule};
use super::syntax::Mistake;
use super::term::{Copies, Term};
use crate::Error;
use crate::search::Parts;
use linear::Line;

/// Of all the terms that one move leaves: sixteen wide lists of the greatest length.
const MOST_WORDS: usize = 16 * MOST_ITEMS;

/// Estimates for each term of a move and each of its words. A search holds about three copies of
/// both: in the buffers here, as terms, and as pieces of a sum.
const BYTES_PER_TERM: u64 = 128;
const BYTES_PER_WORD: u64 = 24;
/// A move that takes less fits the allowance, and so an ordinary one pays for no lease.
const FEW_BYTES: u64 = 1 << 20;

/// Counts the memory of a move that leaves so many terms, while it is being looked at.
#[inline]
fn room_for_move(terms: u64, words: u64, meter: &Meter) -> Result<Option<Lease>, Stop> {
    let bytes = terms * BYTES_PER_TERM + words * BYTES_PER_WORD;
    (bytes > FEW_BYTES).then(|| Lease::new(meter.budget(), bytes)).transpose()
}

/// A term that a move leaves.
#[derive(Clone, Debug)]
pub(super) struct Left {
    pub kind: usize,
    /// Which of the move's words are its own.
    pub words: Range<usize>,
    /// At least 1.
    pub copies: u64,
}

/// Moves of one rule whose arguments change by fixed steps. There is at least one.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub count: u64,
    pub leaves: &'a [Left],
    /// The words of all the leaves of the first move.
    pub starts: &'a [i64],
    /// Meaningless, and perhaps too few, if there is only one move.
    pub steps: &'a [i64],
    /// The number of the rule, among those of its kind.
    pub rule: usize,
    /// The steps of the rule's variables, by slot. The machine holds those of the first move.
    pub variable_steps: &'a [i64],
}

impl Run<'_> {
    /// The words of one leaf of move number `index`.
    #[inline]
    pub fn words(&self, leaf: &Left, index: u64) -> impl Iterator<Item = i64> {
        let Self { starts, steps, .. } = *self;
        let word =
            move |at| if index == 0 { starts[at] } else { starts[at] + steps[at] * index as i64 };
        leaf.words.clone().map(word)
    }

    pub fn terms(&self, index: u64) -> Parts<Copies> {
        let copies = |leaf: &Left| Copies {
            term: Term { kind: leaf.kind, words: self.words(leaf, index).collect() },
            count: leaf.copies,
        };
        self.leaves.iter().map(copies).collect()
    }
}

/// Why a walk over a rule's clauses ended early.
enum Exit<E> {
    Fault(Fault),
    Visitor(E),
}

impl<E> From<Fault> for Exit<E> {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// Lists moves, and keeps its buffers from one term to the next.
pub(super) struct Mover {
    pub program: Arc<Program>,
    pub machine: Machine,
    pub columns: Columns,
    buffers: Buffers,
}

/// What a [`Run`] borrows.
#[derive(Default)]
struct Buffers {
    leaves: Vec<Left>,
    starts: Vec<i64>,
    steps: Vec<i64>,
    variable_steps: Vec<i64>,
}

impl Mover {
    pub fn new(program: Arc<Program>, meter: Meter) -> Self {
        let machine = Machine::new(program.constants.clone(), program.slots, meter);
        Self { program, machine, columns: Columns::default(), buffers: Buffers::default() }
    }

    /// Visits every move of a term, in the order of the file. A move may come more than once.
    #[inline]
    pub fn runs<E: From<Error>>(
        &mut self,
        kind: usize,
        words: &[i64],
        mut visit: impl FnMut(Run<'_>, &mut Machine) -> Result<(), E>,
    ) -> Result<(), E> {
        self.load(kind, words)?;
        let top = self.machine.lists.top;
        (0..self.program.plans[kind].len()).try_for_each(|rule| {
            self.machine.lists.top = top;
            self.runs_of_rule(kind, words, rule, &mut visit)
        })
    }

    /// Like [`runs`](Self::runs) for one rule of the term that has been [loaded](Self::load).
    #[inline]
    pub fn runs_of_rule<E: From<Error>>(
        &mut self,
        kind: usize,
        words: &[i64],
        number: usize,
        visit: &mut impl FnMut(Run<'_>, &mut Machine) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { program, machine, buffers, .. } = self;
        let rule = &program.file.kinds[kind].rules[number];
        machine.steps_a_turn = rule.steps;
        machine.meter.spend(rule.steps).map_err(Error::from)?;
        let mut walker = Walker { program, rule, number, buffers, visit };
        let walk = match &program.plans[kind][number].fixed {
            Some(fixed) => walker.fixed_moves(fixed, machine),
            None => machine.for_each(&rule.clauses, &mut |machine| walker.any_move(machine)),
        };
        walk.map_err(|exit| match exit {
            Exit::Visitor(error) => error,
            Exit::Fault(fault) => self.explain(fault, kind, number, words).into(),
        })
    }

    /// Puts all the moves of one rule of the loaded term in `columns`, if they suit a table.
    #[inline]
    pub fn tabulate(&mut self, kind: usize, number: usize) -> bool {
        let Self { program, machine, columns, .. } = self;
        let rule = &program.file.kinds[kind].rules[number];
        let top = machine.lists.top;
        machine.steps_a_turn = rule.steps;
        let is_plain = |leaf: &Leaf| leaf.copies.is_none() && leaf.clauses.is_empty();
        let suits = rule.leaves.iter().all(is_plain) && columns.fill(rule, machine).is_some();
        if !suits {
            machine.blamed = None;
            machine.lists.top = top;
            machine.lists.unfinished.clear();
        }
        suits
    }

    /// Gives the first variables the arguments of a term, and drops the lists of the last one.
    #[inline]
    pub fn load(&mut self, kind: usize, words: &[i64]) -> Result<(), Error> {
        self.unpack(kind, words).map_err(|fault| self.explain(fault, kind, 0, words))
    }

    #[inline]
    fn unpack(&mut self, kind: usize, mut words: &[i64]) -> Result<(), Fault> {
        let Machine { variables, lists, .. } = &mut self.machine;
        let sorts = &self.program.sorts[kind];
        lists.top = self.program.constants.top;
        lists.unfinished.clear();
        for (variable, sort) in variables.iter_mut().zip(sorts) {
            *variable = if sort.is_list() {
                lists.unpack(&mut words)?.0
            } else {
                *words.split_off_first().expect("a word for each number")
            };
        }
        Ok(())
    }

    #[cold]
    fn explain(&mut self, fault: Fault, kind: usize, rule: usize, words: &[i64]) -> Error {
        let blamed = self.machine.blamed.take();
        if let (Fault::Stopped, Err(stop)) = (fault, self.machine.meter.spend(0)) {
            return stop.into();
        } else if matches!(fault, Fault::NoRoom) {
            return Stop::Memory.into();
        }
        let file = &self.program.file;
        let line = file.kinds[kind].rules[rule].line as u32;
        let term = file.spell(kind, &self.program.arguments(kind, words));
        let cause = format!("in the moves of {}: {fault}", shortened(&term));
        Mistake { place: blamed.unwrap_or(Place { line, column: 1 }), cause }.in_file(&file.name)
    }
}

/// Lists the moves of one rule.
struct Walker<'a, V> {
    program: &'a Program,
    rule: &'a Rule,
    number: usize,
    buffers: &'a mut Buffers,
    visit: &'a mut V,
}

impl<E, V: FnMut(Run<'_>, &mut Machine) -> Result<(), E>> Walker<'_, V> {
    #[inline]
    fn fixed_moves(&mut self, fixed: &FixedLeaves, machine: &mut Machine) -> Result<(), Exit<E>> {
        let clauses = &self.rule.clauses[..];
        self.buffers.starts.resize(fixed.arguments.len(), 0);
        let Some(linear) = fixed.linear_clause else {
            return self.one_by_one(clauses, fixed, machine);
        };
        let (outer, inner @ [Clause::Range(range), conditions @ ..]) = clauses.split_at(linear)
        else {
            unreachable!("a linear clause is a range");
        };
        self.buffers.steps.resize(fixed.arguments.len(), 0);
        self.buffers.variable_steps.clear();
        self.buffers.variable_steps.resize(self.rule.variables.len(), 0);
        machine.for_each(outer, &mut |machine| {
            let Buffers { starts, steps, variable_steps, .. } = self.buffers;
            let bounds = machine.bounds(range)?;
            variable_steps[range.slot] = bounds[2];
            let line = Line::new(machine, range.slot, bounds);
            match line.and_then(|line| line.run(conditions, &fixed.arguments, starts, steps)) {
                Some(count) => self.emit(count, &fixed.leaves, machine),
                None => self.one_by_one(inner, fixed, machine),
            }
        })
    }

    fn one_by_one(
        &mut self,
        clauses: &[Clause],
        fixed: &FixedLeaves,
        machine: &mut Machine,
    ) -> Result<(), Exit<E>> {
        machine.for_each(clauses, &mut |machine| {
            let mut signs = 0;
            for (start, argument) in self.buffers.starts.iter_mut().zip(&fixed.arguments) {
                *start = machine.evaluate(argument)?;
                signs |= *start;
            }
            self.emit(u64::from(signs >= 0), &fixed.leaves, machine)
        })
    }

    #[inline(always)]
    fn emit(&mut self, count: u64, leaves: &[Left], machine: &mut Machine) -> Result<(), Exit<E>> {
        if count == 0 {
            return Ok(());
        }
        (self.visit)(self.buffers.run(count, leaves, self.number), machine).map_err(Exit::Visitor)
    }

    /// The move that the variables choose, with lists, copies or a term for each turn of a `for`.
    #[inline(always)]
    fn any_move(&mut self, machine: &mut Machine) -> Result<(), Exit<E>> {
        let Self { program, rule, buffers, .. } = self;
        buffers.leaves.clear();
        buffers.starts.clear();
        let mut is_legal = true;
        for leaf in &rule.leaves {
            machine.for_each(&leaf.clauses, &mut |machine| {
                is_legal &= buffers.add(leaf, program, machine)?;
                Ok::<(), Fault>(())
            })?;
        }
        if !is_legal {
            return Ok(());
        }
        let terms = buffers.leaves.len() as u64;
        let words = buffers.starts.len() as u64;
        let _room = room_for_move(terms, words, &machine.meter).map_err(|_| Fault::NoRoom)?;
        (self.visit)(buffers.run(1, &buffers.leaves, self.number), machine).map_err(Exit::Visitor)
    }
}

impl Buffers {
    #[inline(always)]
    fn run<'a>(&'a self, count: u64, leaves: &'a [Left], rule: usize) -> Run<'a> {
        let Self { starts, steps, variable_steps, .. } = self;
        Run { count, leaves, starts, steps, rule, variable_steps }
    }

    /// Adds a term to the move, and says whether all its numbers are natural.
    #[inline(always)]
    fn add(
        &mut self,
        leaf: &Leaf,
        program: &Program,
        machine: &mut Machine,
    ) -> Result<bool, Fault> {
        let copies = match &leaf.copies {
            Some(copies) => machine.evaluate(copies)?,
            None => 1,
        };
        if copies <= 0 {
            return Ok(copies == 0);
        }
        let first = self.starts.len();
        let mut is_natural = true;
        for (argument, sort) in leaf.arguments.iter().zip(&program.sorts[leaf.kind]) {
            let word = machine.evaluate(argument)?;
            is_natural &= machine.lists.pack_argument(word, sort.is_list(), &mut self.starts);
        }
        if self.leaves.len() == MOST_ITEMS {
            return Err(Fault::ManyTerms);
        } else if self.starts.len() > MOST_WORDS {
            return Err(Fault::ManyLists);
        }
        let words = first..self.starts.len();
        machine.meter.spend(words.len() as u64)?;
        self.leaves.push(Left { kind: leaf.kind, words, copies: copies.unsigned_abs() });
        Ok(is_natural)
    }
}

//! A rule file in play: the values and the distinct moves of its terms.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use hardnut_budget::{Budget, Lease, steps};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::expression::Clause;
use super::lists::List;
use super::machine::Machine;
use super::moves::{Mover, Run, Searched};
use super::octal::Octal;
use super::program::Program;
use super::term::{Copies, Sort, Term, text_of};
use super::values::Evaluator;
use crate::heaps::{HeapGame, Periodicity};
use crate::part::{HeapFilter, Visit, Walk};
use crate::search::{Convention, Outcome, Parts, Solver};
use crate::{Error, RuleChoice, RuleValue};

/// Moves are handed on once this many have been found, so that a list of 10^18 can begin. Among so
/// many, all the ways to make one move are named together.
const MOVES_IN_A_BATCH: usize = 1 << 10;

/// What all the positions that one program reads have in common.
pub(super) struct Loaded {
    /// As it was typed.
    pub name: String,
    pub searched: Rc<Searched>,
    evaluator: RefCell<Evaluator>,
    with_cycles: RefCell<Solver<Searched>>,
}

/// A move of one term.
pub(super) struct TermMove {
    pub leaves: Parts<Copies>,
    /// At least one.
    pub choices: Vec<RuleChoice>,
}

/// Which moves of a term are asked for.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    All,
    /// Those that leave this value of it.
    Value(u64),
    /// Those that pass, of a term that is a heap of an octal game.
    Heaps(&'a HeapFilter<'a>),
}

impl Loaded {
    pub fn new(name: &str, program: Program, budget: &Budget) -> Self {
        let program = Arc::new(program);
        let evaluator = RefCell::new(Evaluator::new(program.clone(), budget));
        let with_cycles = Solver::new(Searched(program.clone()), Convention::Normal, budget).into();
        Self { name: name.to_owned(), searched: Rc::new(Searched(program)), evaluator, with_cycles }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.searched.0
    }

    /// `None` if play can go on for ever.
    pub fn value(&self, term: &Term) -> Result<Option<u64>, Error> {
        self.evaluator.borrow_mut().value(term.kind, &term.words)
    }

    /// The value of terms that lie side by side.
    pub fn sum(&self, terms: &[Copies]) -> Result<Option<u64>, Error> {
        terms.iter().try_fold(Some(0), |sum, Copies { term, count }| {
            Ok(sum.zip(self.value(term)?).map(|(sum, value)| sum ^ (value * (count % 2))))
        })
    }

    /// In normal play, of terms from which a cycle may be reached.
    pub fn outcome(&self, terms: &[Term]) -> Result<Outcome, Error> {
        Ok(self.with_cycles.borrow_mut().outcome(terms)?)
    }

    /// Asks about the octal game and the heap that a term is, if it gets its value as such.
    pub fn as_heap<T>(
        &self,
        term: &Term,
        ask: impl FnOnce(&mut Octal, u64) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let [heap] = term.words[..] else { return Ok(None) };
        let mut evaluator = self.evaluator.borrow_mut();
        let octal = evaluator.large_octal(term.kind, heap as u64)?;
        octal.map(|octal| ask(octal, heap as u64)).transpose()
    }

    /// The octal game that a term is a heap of, however small.
    pub fn heap_game(&self, term: &Term) -> Result<Option<HeapGame>, Error> {
        let [heap] = term.words[..] else { return Ok(None) };
        let mut evaluator = self.evaluator.borrow_mut();
        let octal = evaluator.any_octal(term.kind, heap as u64)?;
        Ok(octal.map(|octal| octal.sequence().game().clone()))
    }

    /// Visits each different move of a term that is `wanted`.
    pub fn moves(
        &self,
        term: &Term,
        wanted: Wanted<'_>,
        budget: &Budget,
        visit: Visit<'_, TermMove>,
    ) -> Walk {
        let mut mover = Mover::new(self.program().clone(), budget.meter());
        let lease = Lease::empty(budget);
        let mut found = Found {
            game: self,
            term,
            wanted,
            moves: IndexMap::default(),
            ways: 0,
            handed_on: 0,
            lease,
            visit,
        };
        let as_heap =
            |octal: &mut Octal, heap| Ok((octal.runs(heap)?, octal.sequence().periodicity()));
        match self.as_heap(term, as_heap)? {
            None => {
                mover.runs(term.kind, &term.words, |run, machine| found.add(&run, machine, None))?
            }
            Some((runs, of_values)) => {
                let periodicity =
                    if let Wanted::Heaps(filter) = wanted { filter.periodicity } else { of_values };
                for run in runs {
                    let run = run.start(&mut mover.machine);
                    found.add(&run, &mut mover.machine, periodicity)?;
                }
            }
        }
        found.hand_on()
    }
}

struct Found<'a> {
    game: &'a Loaded,
    term: &'a Term,
    wanted: Wanted<'a>,
    /// By their sorted leaves. A move is taken out when it is handed on.
    moves: IndexMap<Parts<Copies>, Option<TermMove>, FxBuildHasher>,
    /// How many ways to make a move have been found since then.
    ways: usize,
    handed_on: usize,
    lease: Lease,
    visit: Visit<'a, TermMove>,
}

impl Found<'_> {
    /// With a `periodicity`, the run is one of heaps that change by at most 1 from move to move.
    fn add(
        &mut self,
        run: &Run<'_>,
        machine: &mut Machine,
        periodicity: Option<Periodicity>,
    ) -> Walk {
        let mut index = 0;
        let mut last_found = 0;
        while index < run.count {
            machine.meter.spend(steps::RECORD)?;
            let leaves = run.terms(index);
            if self.is_wanted(&leaves)? {
                self.add_move(leaves, self.choice(run, index, machine))?;
                last_found = index;
            }
            // Away from the ends of the run all its heaps are past the preperiod, so there a whole
            // period without a find is followed by no other.
            if let Some(Periodicity { period, preperiod }) = periodicity
                && index >= last_found.max(preperiod) + period
            {
                index = index.max((run.count - 1).saturating_sub(preperiod));
            }
            index += 1;
        }
        Ok(())
    }

    fn is_wanted(&self, leaves: &[Copies]) -> Result<bool, Error> {
        Ok(match self.wanted {
            Wanted::All => true,
            Wanted::Value(value) => self.game.sum(leaves)? == Some(value),
            Wanted::Heaps(filter) => {
                let sizes = leaves.iter().filter(|copies| copies.term.words[0] > 0);
                let mut sizes = sizes.flat_map(|it| (0..it.count).map(|_| it.term.words[0] as u64));
                let mut pair = [sizes.next(), sizes.next()].map(Option::unwrap_or_default);
                debug_assert!(sizes.next().is_none(), "an octal game leaves at most two heaps");
                pair.sort_unstable();
                (filter.accepts)(self.term.words[0] as u64, pair)
            }
        })
    }

    /// Behind move number `index` of a run.
    fn choice(&self, run: &Run<'_>, index: u64, machine: &Machine) -> RuleChoice {
        let program = self.game.program();
        let rule = &program.file.kinds[self.term.kind].rules[run.rule];
        let variable = |clause: &Clause| {
            let slot = clause.slot()?;
            let word = machine.variables[slot];
            let items = || machine.lists.items(List(word));
            let value = match program.plans[self.term.kind][run.rule].sorts[slot] {
                Sort::Number if index == 0 => RuleValue::Number(word),
                Sort::Number => RuleValue::Number(word + run.variable_steps[slot] * index as i64),
                Sort::Character => RuleValue::Text(text_of([word])),
                _ if matches!(clause, Clause::Let { .. }) => return None,
                Sort::List => RuleValue::List(items().collect()),
                Sort::Text => RuleValue::Text(text_of(items())),
            };
            Some((rule.variables[slot].clone(), value))
        };
        RuleChoice {
            line: rule.line,
            variables: rule.clauses.iter().filter_map(variable).collect(),
        }
    }

    fn add_move(&mut self, leaves: Parts<Copies>, choice: RuleChoice) -> Walk {
        let mut sorted = leaves.clone();
        sorted.sort_unstable();
        let known = self.moves.len();
        let words: usize =
            leaves.iter().map(|it| size_of::<Copies>() + size_of_val(&it.term.words[..])).sum();
        if let Some(own) =
            self.moves.entry(sorted).or_insert(Some(TermMove { leaves, choices: Vec::new() }))
        {
            own.choices.push(choice);
            self.ways += 1;
        }
        if self.moves.len() > known {
            // The key and the move each hold the leaves, in a table that may be half empty.
            self.lease.grow(2 * (words + size_of::<(Parts<Copies>, TermMove)>()) as u64)?;
        }
        if self.ways < MOVES_IN_A_BATCH { Ok(()) } else { self.hand_on() }
    }

    fn hand_on(&mut self) -> Walk {
        let first = std::mem::replace(&mut self.handed_on, self.moves.len());
        self.ways = 0;
        self.moves[first..].values_mut().filter_map(Option::take).try_for_each(&mut self.visit)
    }
}

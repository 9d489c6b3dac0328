//! The values of one term, as its arguments vary.

use std::fmt;
use std::sync::Arc;

use hardnut_budget::{Budget, Meter, Stop, steps};
use hardnut_input::{Setting, message, quoted};

use super::moves::{Mover, Searched};
use super::program::Program;
use super::rule::RuleFile;
use super::term::{Argument, Term, Written};
use super::values::{Evaluator, lost_positions};
use crate::Error;
use crate::heaps::HeapGame;
use crate::search::{Convention, Outcome, Solver};
use crate::support::advance;

/// Often enough for a progress line, and too seldom for its lock to cost anything.
const POSITIONS_BETWEEN_REPORTS: u64 = 1 << 10;

/// What a position is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// Its Grundy value.
    Value(u64),
    /// Play from it can go on for ever, so it has only an outcome.
    Endless(Outcome),
    /// Its outcome in misère play.
    Misere(Outcome),
}

impl Entry {
    /// Its Grundy value, if it has one.
    #[inline]
    pub fn value(self) -> Option<u64> {
        match self {
            Self::Value(value) => Some(value),
            Self::Endless(_) | Self::Misere(_) => None,
        }
    }

    /// Its outcome for the player to move.
    #[inline]
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Value(0) => Outcome::Loss,
            Self::Value(_) => Outcome::Win,
            Self::Endless(outcome) | Self::Misere(outcome) => outcome,
        }
    }
}

/// The entries of one term of a rule file. It remembers every position that it has solved.
pub struct TermTable {
    program: Arc<Program>,
    pattern: Written,
    /// For each argument that varies, the number of its variable.
    variables: Vec<Option<usize>>,
    names: Vec<String>,
    constants: Vec<i64>,
    evaluator: Evaluator,
    with_cycles: Solver<Searched>,
    /// Of the last term that was asked for.
    words: Vec<i64>,
}

impl fmt::Debug for TermTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TermTable").field("term", &self.term()).finish_non_exhaustive()
    }
}

impl TermTable {
    /// `term` is a name such as `pair`, or a pattern such as `pair(a, 5)` whose variables vary.
    /// It may be left out if the file has only one kind of term.
    pub fn new(rules: &RuleFile, term: Option<&str>, budget: &Budget) -> Result<Self, Error> {
        let pattern = match (term, &rules.kinds[..]) {
            (Some(term), _) => rules.pattern(term.trim())?,
            (None, [_]) => rules.all_varying(0),
            (None, kinds) => {
                let all = rules.signatures();
                let first = &kinds[0].name;
                return Err(Error::refusal(message!(
                    "there are rules for {all}; choose one, as in ",
                    Setting::text("term", first.as_str())
                )));
            }
        };
        Self::of_pattern(rules, pattern, budget)
    }

    /// The table of the kind of term that `position` begins with, in which all its numbers vary.
    pub fn around(rules: &RuleFile, position: &str, budget: &Budget) -> Result<Self, Error> {
        let Some(first) = rules.position(position)?.into_iter().next() else {
            return Self::new(rules, None, budget);
        };
        let mut pattern = rules.all_varying(first.kind);
        for (own, given) in pattern.arguments.iter_mut().zip(first.arguments) {
            if !matches!(given, Argument::Number(_)) {
                *own = given;
            }
        }
        Self::of_pattern(rules, pattern, budget)
    }

    fn of_pattern(rules: &RuleFile, pattern: Written, budget: &Budget) -> Result<Self, Error> {
        let program = Arc::new(Program::new(rules, std::slice::from_ref(&pattern))?);
        if let Some(cause) = program.misfit(std::slice::from_ref(&pattern)) {
            let term = rules.spell(pattern.kind, &pattern.arguments);
            return Err(Error::invalid(format!("there is no table of {term}: {cause}")));
        }
        let mut names: Vec<String> = Vec::new();
        // As in a rule, a variable that is written twice has one value, unless it is `_`.
        let number = |argument: &Argument| {
            let Argument::Variable(name) = argument else { return None };
            names.iter().position(|known| known == name && name != "_").or_else(|| {
                names.push(name.clone());
                Some(names.len() - 1)
            })
        };
        Ok(Self {
            variables: pattern.arguments.iter().map(number).collect(),
            names,
            constants: constants(rules, &pattern),
            pattern,
            evaluator: Evaluator::new(program.clone(), budget),
            with_cycles: Solver::new(Searched(program.clone()), Convention::Normal, budget),
            program,
            words: Vec::new(),
        })
    }

    /// The term, with a variable for each argument that varies: `pair(a,5)`.
    pub fn term(&self) -> String {
        self.program.file.spell(self.pattern.kind, &self.pattern.arguments)
    }

    /// The names of the arguments that vary.
    pub fn variables(&self) -> &[String] {
        &self.names
    }

    /// The entry where the [`variables`](Self::variables) have these values, each below 2^63.
    pub fn entry(&mut self, values: &[u64]) -> Result<Entry, Error> {
        Ok(match self.value(values)? {
            Some(value) => Entry::Value(value),
            None => {
                let term = Term { kind: self.pattern.kind, words: self.words[..].into() };
                Entry::Endless(self.with_cycles.outcome(&[term])?)
            }
        })
    }

    /// The position of that entry, as it is written after the name of the file.
    pub fn position(&self, values: &[u64]) -> String {
        let argument = |(argument, variable): (&Argument, &Option<usize>)| {
            variable.map_or_else(|| argument.clone(), |at| Argument::Number(values[at] as i64))
        };
        let arguments = self.pattern.arguments.iter().zip(&self.variables).map(argument);
        self.program.file.spell(self.pattern.kind, &Vec::from_iter(arguments))
    }

    /// The Grundy value of that entry, if it has one.
    pub(crate) fn value(&mut self, values: &[u64]) -> Result<Option<u64>, Error> {
        if values.len() != self.names.len() || values.iter().any(|&value| value > i64::MAX as u64) {
            return Err(Error::invalid("each variable of the term needs one value below 2^63"));
        }
        self.words.clear();
        for (argument, variable) in self.pattern.arguments.iter().zip(&self.variables) {
            match variable {
                Some(number) => self.words.push(values[*number] as i64),
                None => argument.pack(&mut self.words),
            }
        }
        self.meter().spend(steps::LOOKUP)?;
        self.evaluator.value(self.pattern.kind, &self.words)
    }

    /// The octal or subtraction game that the term is, for every heap.
    ///
    /// To confirm that, the moves of the smallest heaps are listed, up to about twice the most that
    /// a move takes. If a search up to `last_heap` would be quicker, the answer is `None`.
    pub fn heap_game(&mut self, last_heap: u64) -> Result<Option<HeapGame>, Error> {
        if self.variables != [Some(0)] {
            return Ok(None);
        }
        let octal = self.evaluator.octal(self.pattern.kind, last_heap)?;
        Ok(octal.map(|octal| octal.sequence().game().clone()))
    }

    /// Shows `visit` each position that is lost or drawn, among those whose variables all lie from
    /// `from` to `to`, in the order of a dictionary.
    ///
    /// Where every move leaves one earlier position, this needs no Grundy values: only a bit for
    /// each position, and its moves up to the first that wins.
    pub fn visit_unwon(
        &mut self,
        from: u64,
        to: u64,
        mut visit: impl FnMut(&[u64], Outcome) -> Result<(), Stop>,
    ) -> Result<(), Error> {
        let mut position = vec![from; self.names.len()];
        let mut has_shown = false;
        let mut show = |lost: &[i64]| {
            if lost.iter().any(|&argument| (argument as u64) < from) {
                return Ok(());
            }
            position.iter_mut().zip(lost).for_each(|(own, &argument)| *own = argument as u64);
            has_shown = true;
            visit(&position, Outcome::Loss)
        };
        // A sweep begins at 0, which is worth while only if that adds little.
        if let Ok(side) = u32::try_from(to + 1)
            && self.names.len() == self.variables.len()
            && from <= to / 2
        {
            let mover = &mut Mover::new(self.program.clone(), self.meter().clone());
            match lost_positions(self.pattern.kind, side, mover, &mut show) {
                Ok(true) => return Ok(()),
                Err(stop @ Error::Stopped(_)) => return Err(stop),
                // A fault may lie below `from`, where it does no harm.
                Ok(false) | Err(_) => {}
            }
        }
        let budget = self.meter().budget().clone();
        let mut is_left = !has_shown || advance(&mut position, from, to);
        let mut done = 0_u64;
        while is_left {
            if done.is_multiple_of(POSITIONS_BETWEEN_REPORTS) {
                let share = (position[0] - from) as f64 / (to - from + 1) as f64;
                budget.report(format!("{} {}", self.names[0], position[0]), Some(share));
            }
            match self.entry(&position)?.outcome() {
                Outcome::Win => {}
                outcome => visit(&position, outcome)?,
            }
            done += 1;
            is_left = advance(&mut position, from, to);
        }
        Ok(())
    }

    /// The values of the variables for each term of `position`, with its number of copies.
    pub(crate) fn locate(&self, position: &str) -> Result<Vec<(Vec<u64>, u64)>, Error> {
        let locate = |term: &Written| {
            let mut values = vec![None; self.names.len()];
            let mut arguments =
                term.arguments.iter().zip(&self.pattern.arguments).zip(&self.variables);
            let matches = arguments.all(|((given, own), variable)| match (given, variable) {
                (&Argument::Number(number), &Some(at)) => {
                    *values[at].get_or_insert(number) == number
                }
                _ => given == own,
            });
            let values = values.into_iter().flatten().map(i64::unsigned_abs).collect();
            (term.kind == self.pattern.kind && matches).then_some((values, term.copies))
        };
        let terms: Option<_> = self.program.file.position(position)?.iter().map(locate).collect();
        let term = self.term();
        terms.ok_or_else(|| {
            Error::invalid(format!("{} is not of the form {term}", quoted(position)))
        })
    }

    /// The numbers that the rules and the term spell out.
    pub(crate) fn constants(&self) -> &[i64] {
        &self.constants
    }

    /// What its work is charged to, but for that on cycles.
    pub(crate) fn meter(&mut self) -> &mut Meter {
        self.evaluator.meter()
    }
}

fn constants(rules: &RuleFile, pattern: &Written) -> Vec<i64> {
    let mut constants = Vec::new();
    rules.visit_expressions(|expression| {
        // The greatest number stands for the missing end of a slice.
        constants.extend(expression.constant().filter(|&constant| constant != i64::MAX));
        expression.constant().is_none()
    });
    for argument in &pattern.arguments {
        match argument {
            Argument::Number(number) => constants.push(*number),
            Argument::List(items) => constants.extend(items),
            Argument::Text(_) | Argument::Variable(_) => {}
        }
    }
    constants
}

//! Certificates of kind `logic`, version 1: terms or clauses for a Boolean function, and a number
//! below which there are none.
//!
//! A term makes some outputs 1 on a cube of rows, and a clause makes them 0 there. Either way the
//! cubes must cover the rows that have this value, and no row that has the other.
//!
//! For the bound, the proof names *witnesses*: rows that every answer must cover. Any cube can grow
//! into a prime without covering less, so the checker lists all primes by itself, and verifies a
//! [cover proof](crate::cover) that no fewer of them hold the witnesses. Where the primes are too
//! many, it verifies instead that no cube holds two witnesses.

mod bound;
mod cube;
mod diagrams;
mod flaw;
mod primes;
mod propagation;

use serde::{Deserialize, Serialize};

use self::cube::{Bits, Cube, Line};
use self::diagrams::{Diagrams, Function, NOTHING, Operation};
use crate::cover::counted;
use crate::{Rejection, Watch, cover, require};

pub use flaw::Flaw;

/// A function, and the form in which it is to be written.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    /// From 1 to 128 names.
    pub inputs: Vec<String>,
    /// From 1 to 128 names.
    pub outputs: Vec<String>,
    /// As in a PLA file: `0`, `1` or `-` for each input, a space, and for each output `0`, `1`,
    /// `-` where it does not matter, or `~` where this entry does not say. Where entries disagree,
    /// `0` counts before `-`, and that before `1`.
    pub entries: Vec<String>,
    /// `0`, `1` or `-`: what an output is where no entry says.
    pub otherwise: char,
    /// Clauses or terms.
    pub form: Form,
    /// Whether only those clauses count on which unit propagation finds every forced value.
    pub propagation_complete: bool,
}

/// What the cubes of an answer stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// Clauses.
    Cnf,
    /// Terms.
    Dnf,
}

/// What is asserted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// Written like entries. A term has `1` for the outputs that it serves, a clause has `0`, and
    /// both have `~` for the others.
    pub cubes: Vec<String>,
    /// No answer has fewer.
    pub lower_bound: u64,
}

/// Why no answer has fewer cubes than the claimed lower bound.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    /// Each input once, from 0, in an order that keeps decision diagrams small. Any is sound.
    pub order: Vec<usize>,
    /// Each is a row, and an output from 0. For complete propagation, a row may have `-`.
    pub witnesses: Vec<(String, usize)>,
    /// Its skills are the witnesses. Its candidates are the primes at a cost of 1, in ascending
    /// order of their fixed inputs and then of their ones, as numbers whose lowest bit is the first
    /// input. Without it, no cube holds two witnesses.
    pub chart: Option<cover::Proof>,
}

impl crate::Claim for Claim {
    const KIND: &'static str = "logic";
    type Problem = Problem;
    type Proof = Proof;

    /// The diagrams may be exponential in the inputs, and so may the number of primes.
    fn check(
        &self,
        problem: &Problem,
        proof: &Proof,
        watch: &mut Watch<'_>,
    ) -> Result<String, Rejection> {
        let mut checker = Checker::new(problem, &proof.order, watch)?;
        let cubes = checker.lines(&self.cubes, &[checker.covered_digit(), '~'])?;
        let outputs = (0..problem.outputs.len()).map(|output| checker.check_output(&cubes, output));
        let outputs: Vec<Bounds> = outputs.collect::<Result<_, _>>()?;
        let needs_primes = problem.propagation_complete || proof.chart.is_some();
        let primes = if needs_primes { checker.primes()? } else { Vec::new() };
        if problem.propagation_complete {
            let is_a_relation = matches!(outputs[..], [only] if only.needed == only.allowed);
            require(is_a_relation && problem.form == Form::Cnf, || Flaw::NoRelation)?;
            checker.check_propagation(&cubes, &primes)?;
        }
        let proved = checker.proved_bound(proof, &outputs, &primes)?;
        require(proved == self.lower_bound, || Flaw::WrongBound(proved))?;
        Ok(self.statement(problem))
    }
}

impl Claim {
    fn statement(&self, problem: &Problem) -> String {
        let noun = if problem.form == Form::Dnf { "term" } else { "clause" };
        let cubes = counted(self.cubes.len(), noun);
        let inputs = counted(problem.inputs.len(), "input");
        let outputs = counted(problem.outputs.len(), "output");
        let manner = if problem.propagation_complete { " with complete propagation" } else { "" };
        let fewer = match self.lower_bound == self.cubes.len() as u64 {
            true => String::new(),
            false => format!(" than {}", self.lower_bound),
        };
        format!(
            "a function of {inputs} and {outputs} is written rightly in {cubes}{manner}, \
             and cannot be in fewer{fewer}."
        )
    }
}

/// Where an answer must serve some outputs, and where it may.
#[derive(Clone, Copy)]
struct Bounds {
    needed: Function,
    allowed: Function,
}

struct Checker<'a, 'w> {
    problem: &'a Problem,
    entries: Vec<Line>,
    diagrams: Diagrams<'a, 'w>,
}

impl<'a, 'w> Checker<'a, 'w> {
    fn new(
        problem: &'a Problem,
        order: &'a [usize],
        watch: &'a mut Watch<'w>,
    ) -> Result<Self, Flaw> {
        let fits = |names: &[String]| (1..=Bits::BITS as usize).contains(&names.len());
        require(fits(&problem.inputs) && fits(&problem.outputs), || Flaw::BadSize)?;
        require("01-".contains(problem.otherwise), || Flaw::BadLine(problem.otherwise.into()))?;
        let mut sorted = order.to_vec();
        sorted.sort_unstable();
        require(sorted.into_iter().eq(0..problem.inputs.len()), || Flaw::BadOrder)?;
        let diagrams = Diagrams::new(order, watch);
        let mut checker = Self { problem, entries: Vec::new(), diagrams };
        checker.entries = checker.lines(&problem.entries, &['0', '1', '-', '~'])?;
        Ok(checker)
    }

    /// The value that a cube of an answer gives its outputs.
    fn covered_digit(&self) -> char {
        if self.problem.form == Form::Dnf { '1' } else { '0' }
    }

    fn lines(&self, texts: &[String], digits: &[char]) -> Result<Vec<Line>, Flaw> {
        let Problem { inputs, outputs, .. } = self.problem;
        let line = |text: &String| {
            let line = Line::parse(text, inputs.len(), outputs.len(), digits);
            line.ok_or_else(|| Flaw::BadLine(text.clone()))
        };
        texts.iter().map(line).collect()
    }

    /// For the outputs in `among`.
    fn bounds(&mut self, among: Bits) -> Result<Bounds, Rejection> {
        let covered_digit = self.covered_digit();
        let diagrams = &mut self.diagrams;
        let mut bounds = Bounds { needed: NOTHING, allowed: NOTHING };
        let mut unsaid = diagrams.constant(among)?;
        for digit in ['0', '-', '1', '~'] {
            let said = match digit {
                '~' => unsaid,
                _ => diagrams.union_of(Line::cubes_with(&self.entries, digit, among), 0)?,
            };
            let rows = diagrams.apply(Operation::And, said, unsaid)?;
            unsaid = diagrams.apply(Operation::Without, unsaid, rows)?;
            let value = if digit == '~' { self.problem.otherwise } else { digit };
            if value == covered_digit {
                bounds.needed = diagrams.apply(Operation::Or, bounds.needed, rows)?;
            }
            if value == covered_digit || value == '-' {
                bounds.allowed = diagrams.apply(Operation::Or, bounds.allowed, rows)?;
            }
        }
        Ok(bounds)
    }

    /// Verifies that the `cubes` give one output its value on every row.
    fn check_output(&mut self, cubes: &[Line], output: usize) -> Result<Bounds, Rejection> {
        let bounds = self.bounds(1 << output)?;
        let serving = Line::cubes_with(cubes, self.covered_digit(), 1 << output);
        let covered = self.diagrams.union_of(serving, 0)?;
        let missed = self.diagrams.apply(Operation::Without, bounds.needed, covered)?;
        let overrun = self.diagrams.apply(Operation::Without, covered, bounds.allowed)?;
        match self.diagrams.some_row(missed).or_else(|| self.diagrams.some_row(overrun)) {
            None => Ok(bounds),
            Some(row) => Err(Rejection::from(Flaw::WrongValue {
                output: self.problem.outputs[output].clone(),
                row: self.spell(row),
            })),
        }
    }

    fn spell(&self, cube: Cube) -> String {
        cube.spell(self.problem.inputs.len())
    }
}

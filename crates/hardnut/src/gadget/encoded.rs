//! The answer of `gadget encode`.

use std::io::Write;

use hardnut_gadget::{Form, Function, Implicant, Literal, Minimised, Propagation};
use serde::Serialize;

use super::Encode;
use super::writing::{Writer, check_format};
use crate::attachment::Unwritten;
use crate::view::write_json;
use crate::{Answer, Error, Format, Stop, Style, Verdict};

/// Clauses or terms that give a function its value on every row that matters.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Encoded {
    /// `cnf` if the answer is in `clauses`, and `dnf` if it is in `terms`. The other is empty.
    pub form: &'static str,
    /// As in DIMACS: `-2` says that the second column is 0.
    pub clauses: Vec<Vec<i64>>,
    /// With literals as in `clauses`.
    pub terms: Vec<Vec<i64>>,
    /// What each output is made of.
    pub outputs: Vec<EncodedOutput>,
    /// Whether it is proved that no fewer will do.
    pub minimal: bool,
    /// No fewer than this will do.
    pub lower_bound: usize,
    /// Whether a search has also shown that none with as few has fewer literals.
    pub fewest_literals: bool,
    /// Whether unit propagation finds every forced value, if that was settled for the clauses of
    /// one output.
    pub propagation_complete: Option<bool>,
    /// One that it does not find.
    pub missed: Option<MissedLiteral>,
    /// How many prime clauses there are, or 0 if they were not listed.
    pub prime_clauses: usize,
    /// The same for prime terms.
    pub prime_terms: usize,
    /// The name of the function.
    pub name: String,
    /// The name of each variable.
    pub variables: Vec<String>,
    /// False if a limit ended the work.
    pub complete: bool,
    #[serde(skip)]
    function: Function,
    #[serde(skip)]
    minimised: Minimised,
    #[serde(skip)]
    notes: Vec<String>,
}

/// One output of a function: the sum of some of the terms, or the product of some of the clauses.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EncodedOutput {
    /// Its name.
    pub name: String,
    /// Their places in the list, from 0.
    pub uses: Vec<usize>,
}

/// A consequence that unit propagation does not draw.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MissedLiteral {
    /// Literals that are taken to be true.
    pub assumed: Vec<i64>,
    /// One that follows from them.
    pub forced: i64,
}

/// As in DIMACS.
pub(super) fn number(literal: Literal) -> i64 {
    (i64::from(literal.variable) + 1) * if literal.positive { 1 } else { -1 }
}

impl Encoded {
    pub(super) fn new(function: Function, minimised: Minimised, mut notes: Vec<String>) -> Self {
        let form = minimised.goal.form();
        let cover = &minimised.cover;
        let numbers = |implicant: &Implicant| implicant.literals(form).map(number).collect();
        let lists = |wanted: Form| cover.iter().filter(|_| form == wanted).map(numbers).collect();
        let primes = |wanted: Form| minimised.primes.filter(|_| form == wanted).unwrap_or(0);
        let output = |(output, name): (usize, &String)| EncodedOutput {
            name: name.clone(),
            uses: (0..cover.len()).filter(|&place| cover[place].serves(output)).collect(),
        };
        let (propagation_complete, missed) = match &minimised.propagation {
            Propagation::Complete => (Some(true), None),
            Propagation::Misses { assumed, forced } => {
                let assumed = assumed.iter().copied().map(number).collect();
                (Some(false), Some(MissedLiteral { assumed, forced: number(*forced) }))
            }
            Propagation::Unknown => (None, None),
        };
        if minimised.stop == Some(Stop::TableSize) {
            notes.push("The primes could not all be listed, so only some were tried.".into());
        }
        Self {
            form: if form == Form::Dnf { "dnf" } else { "cnf" },
            clauses: lists(Form::Cnf),
            terms: lists(Form::Dnf),
            outputs: function.outputs.iter().enumerate().map(output).collect(),
            minimal: cover.len() == minimised.lower_bound(),
            lower_bound: minimised.lower_bound(),
            fewest_literals: minimised.has_fewest_literals,
            propagation_complete,
            missed,
            prime_clauses: primes(Form::Cnf),
            prime_terms: primes(Form::Dnf),
            name: function.name.clone(),
            variables: function.inputs.clone(),
            complete: minimised.stop.is_none(),
            function,
            minimised,
            notes,
        }
    }

    pub(super) fn cut_short(&mut self, Unwritten { stop, note }: Unwritten) {
        self.minimised.stop = Some(stop);
        self.complete = false;
        self.notes.push(note);
    }
}

impl Answer for Encoded {
    fn write(&mut self, format: Format, _: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Encode>()?;
        check_format(format, self.minimised.goal, &self.function)?;
        if format == Format::Json {
            return write_json(self, out);
        }
        Ok(Writer::new(&self.function, &self.minimised).write(format, out)?)
    }

    fn verdict(&self) -> Verdict {
        Verdict::Answered.unless_stopped(self.minimised.stop)
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}

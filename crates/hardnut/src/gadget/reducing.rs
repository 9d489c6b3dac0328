//! `gadget reduce`.

use std::io::{self, Write};

use hardnut_gadget::{Class, Freedoms, Reduction, read_dimacs, reduce, remedies_for_reduction};
use hardnut_input::Metered;
use serde::{Deserialize, Serialize};

use super::arguments::Arguments;
use super::explanation::{means, remedies, write_remedies};
use super::{Constraints, SpelledRelation};
use crate::view::{counted, listed, write_json};
use crate::{Answer, Budget, Error, Files, Format, Request, Style, Verdict};

const REFERENCE: &str = "z";

/// Rewrite a CNF as a network that has a solution just when the CNF has
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Reduce {
    /// A formula in the DIMACS format, or - for standard input
    pub file: String,
    /// A relation that the network may use, as for `gadget find`; repeat it for more
    #[cfg_attr(feature = "clap", arg(long, value_name = "RELATION", required = true))]
    pub using: Vec<String>,
    /// Also allow EQ(x, y)
    #[cfg_attr(feature = "clap", arg(long))]
    pub equality: bool,
    /// Allow 0 and 1 as arguments
    #[cfg_attr(feature = "clap", arg(long))]
    pub constants: bool,
    /// Allow !x as an argument
    #[cfg_attr(feature = "clap", arg(long))]
    pub negation: bool,
}

/// Whether a language can stand in for CNF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ReductionStatus {
    /// It is NP-complete, and here is the network.
    Reduced,
    /// It is in P, so it cannot unless P = NP.
    Impossible,
}

/// A network for a CNF, or the reason that the language has none.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rewritten {
    /// Which of the two.
    pub status: ReductionStatus,
    /// The network.
    pub constraints: Option<Constraints>,
    /// The network's name for each variable that occurs in a clause. Others may take any value.
    pub map: Vec<VariableName>,
    /// If there is one, a variable of the CNF is true when it differs from this variable.
    pub reference: Option<&'static str>,
    /// The tractable classes that the language lies in.
    pub classes: Vec<String>,
    /// The least sets of further `freedoms` with which it would lie in none.
    pub possible_with: Vec<Vec<&'static str>>,
    /// The allowed relations, with `EQ` if equality is allowed.
    pub using: Vec<SpelledRelation>,
    /// Which of `equality`, `constants` and `negation` were allowed.
    pub freedoms: Vec<&'static str>,
    /// Always true: a limit leaves no answer.
    pub complete: bool,
    #[serde(skip)]
    notes: Vec<String>,
}

/// A variable of the CNF in the network.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VariableName {
    /// Its number in the DIMACS file.
    pub variable: u32,
    /// Its name in the network.
    pub name: String,
}

impl Request for Reduce {
    type Answer = Rewritten;

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Rewritten, Error> {
        let files = &Metered::new(files, budget);
        let mut arguments = Arguments::new(files);
        let freedoms = Freedoms::new(self.equality, self.constants, self.negation);
        let language = arguments.language(&self.using, freedoms)?;
        let formula = read_dimacs(files.open(&self.file)?, budget)?;
        let mut answer = Rewritten {
            status: ReductionStatus::Impossible,
            constraints: None,
            map: Vec::new(),
            reference: None,
            classes: Vec::new(),
            possible_with: Vec::new(),
            using: SpelledRelation::all_of(&language),
            freedoms: freedoms.granted(),
            complete: true,
            notes: [arguments.notes, formula.notes].concat(),
        };
        match reduce(&formula.content, &language, budget)? {
            Reduction::Tractable(place) => {
                answer.classes = place.classes.iter().map(Class::to_string).collect();
                answer.possible_with = remedies(remedies_for_reduction(&language, budget));
            }
            Reduction::Reduced(reduced) => {
                let named =
                    |&variable: &u32| VariableName { variable, name: format!("x{variable}") };
                answer.status = ReductionStatus::Reduced;
                answer.map = reduced.variables.iter().map(named).collect();
                answer.reference = reduced.has_reference.then_some(REFERENCE);
                let names =
                    answer.map.iter().map(|entry| entry.name.as_str()).chain(answer.reference);
                let inputs: Vec<_> = names.map(String::from).collect();
                answer.constraints = Some(Constraints::new(reduced.network, &language, &inputs));
            }
        }
        Ok(answer)
    }
}

impl Rewritten {
    fn write_text(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let means = means(&self.using, &self.freedoms);
        let Some(constraints) = &self.constraints else {
            let verdict = style.bad("Impossible:");
            let classes = listed(&self.classes, 6);
            writeln!(
                out,
                "{verdict} networks of {means} are {classes}, so they are solved in polynomial time."
            )?;
            writeln!(
                out,
                "Unless P = NP, no quick rewriting turns every CNF into one (Schaefer's theorem)."
            )?;
            return write_remedies(&self.possible_with, "there is one", out);
        };
        let verdict = style.good("Reduced:");
        let size = counted(constraints.count(), "constraint");
        writeln!(out, "# {verdict} {size} of {means}, with a solution just when the CNF has one.")?;
        match self.reference {
            None => writeln!(out, "# In a solution, xN is the value of variable N.")?,
            Some(reference) => {
                writeln!(out, "# In a solution, xN xor {reference} is the value of variable N.")?
            }
        }
        constraints.write_preamble(out)?;
        constraints.write_lines(&[], style, out)
    }
}

impl Answer for Rewritten {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Reduce>()?;
        if format == Format::Json {
            write_json(self, out)
        } else {
            Ok(self.write_text(style, out)?)
        }
    }

    fn verdict(&self) -> Verdict {
        Verdict::Answered
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}

//! `gadget encode`.

use hardnut_gadget::{Function, Goal, Minimised, minimise};
use hardnut_input::{Metered, Setting, message};
use serde::Deserialize;

use super::Encoded;
use super::arguments::{Arguments, not_both};
use super::karnaugh;
use crate::attachment::Attachment;
use crate::{Budget, Error, Files, Format, Request};

/// Find the fewest clauses or terms for a function, and prove it
///
/// A function is a relation as for `gadget find`, minterms ('F(a,b,c) = m(1,3) + d(7)'), a truth
/// table with x for the rows that do not matter, or a PLA file.
///
/// Formats: dimacs; expression and pla, which it reads back; latex; json. The default, text, is
/// dimacs for the clauses of one output, and otherwise expression.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Encode {
    /// The function itself, a file, or - for standard input
    #[cfg_attr(
        feature = "clap",
        arg(
            value_name = "FUNCTION",
            default_value = "",
            hide_default_value = true,
            required_unless_present = "sbox"
        )
    )]
    pub relation: String,
    /// Find a sum of products, in place of clauses
    #[cfg_attr(feature = "clap", arg(long))]
    pub dnf: bool,
    /// Find the fewest clauses on which unit propagation finds every forced value
    #[cfg_attr(feature = "clap", arg(long))]
    pub propagation_complete: bool,
    /// The columns of a truth table that are outputs, as in sum,carry
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAMES", value_delimiter = ','))]
    pub outputs: Vec<String>,
    /// Encode an S-box of up to 8 bits: hex digits, a list of numbers, or a file of either
    #[cfg_attr(feature = "clap", arg(long, value_name = "TABLE"))]
    pub sbox: Option<String>,
    /// What to encode of the S-box [default: ddt]
    #[cfg_attr(feature = "clap", arg(long, value_name = "WHAT"))]
    pub of: Option<SboxTable>,
    /// Allow only the pairs with this entry in the S-box's table [default: all but 0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub entries: Option<u32>,
    /// Also write a proof for `hardnut check`
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub certificate: Option<String>,
    /// Also draw the Karnaugh map with its groups, as SVG, for up to 4 inputs
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub plot: Option<String>,
}

/// A relation between the input and the output words of an S-box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SboxTable {
    /// The difference distribution table: the differences that can go in and come out together
    Ddt,
    /// The linear approximation table: the masks with a bias, whose sign is left out
    Lat,
    /// The function itself: each input with its output
    Graph,
}

impl From<SboxTable> for hardnut_gadget::SboxTable {
    fn from(table: SboxTable) -> Self {
        match table {
            SboxTable::Ddt => Self::Differences,
            SboxTable::Lat => Self::Approximations,
            SboxTable::Graph => Self::Graph,
        }
    }
}

impl Request for Encode {
    type Answer = Encoded;

    const FORMATS: &'static [Format] = &[
        Format::Text,
        Format::Dimacs,
        Format::Expression,
        Format::Pla,
        Format::Latex,
        Format::Json,
    ];

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Encoded, Error> {
        self.answer_for(Format::Text, files, budget)
    }

    fn answer_for(
        &self,
        format: Format,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<Encoded, Error> {
        let files = &Metered::new(files, budget);
        let goal = self.goal()?;
        let mut arguments = Arguments::new(files);
        let function = self.function(&mut arguments, budget)?;
        super::writing::check_format(format, goal, &function)?;
        if self.plot.is_some() {
            karnaugh::check_size(&function)?;
        }
        let proof_file = Attachment::certificate(self.certificate.as_deref(), files)?;
        let plot_file = Attachment::plot(self.plot.as_deref(), files)?;

        let minimised = minimise(&function, goal, proof_file.is_some(), budget)?;
        let mut unwritten = Vec::new();
        if let Some(file) = proof_file {
            unwritten.extend(file.write(|out| certificate(&minimised, &function).write(out))?);
        }
        if let Some(file) = plot_file {
            unwritten.extend(
                file.draw(minimised.stop, |out| karnaugh::write(&function, &minimised, out))?,
            );
        }
        let mut encoded = Encoded::new(function, minimised, arguments.notes);
        unwritten.into_iter().for_each(|file| encoded.cut_short(file));
        Ok(encoded)
    }
}

/// That of a cover that was found with a proof.
pub(super) fn certificate(
    minimised: &Minimised,
    function: &Function,
) -> hardnut_proof::Certificate<hardnut_proof::logic::Claim> {
    minimised.certificate(function).expect("its proof was kept")
}

impl Encode {
    fn goal(&self) -> Result<Goal, Error> {
        match (self.dnf, self.propagation_complete) {
            (false, false) => Ok(Goal::Clauses),
            (false, true) => Ok(Goal::PropagatingClauses),
            (true, false) => Ok(Goal::Terms),
            (true, true) => Err(not_both("dnf", "propagation_complete")),
        }
    }

    fn function(&self, arguments: &mut Arguments<'_>, budget: &Budget) -> Result<Function, Error> {
        let sbox = Setting::named("sbox");
        let Some(table) = &self.sbox else {
            let idle = self.of.map(|_| "of").or(self.entries.map(|_| "entries"));
            return match idle {
                Some(name) => {
                    Err(Error::refusal(message!("", Setting::named(name), " needs ", sbox)))
                }
                None => {
                    arguments.function(&self.relation, &self.outputs, self.goal()?.form(), budget)
                }
            };
        };
        if !self.relation.is_empty() {
            return Err(Error::refusal(message!("give a function or ", sbox, ", not both")));
        }
        if !self.outputs.is_empty() {
            return Err(not_both("outputs", "sbox"));
        }
        let of = self.of.unwrap_or(SboxTable::Ddt);
        if of == SboxTable::Graph && self.entries.is_some() {
            let entries = Setting::named("entries");
            return Err(Error::refusal(message!("the graph has no counts for ", entries)));
        }
        Ok(Function::of(&arguments.sbox(table)?.relation(of.into(), self.entries)?, None))
    }
}

//! `gadget eval`.

use std::io::{self, Write};

use hardnut_input::Metered;
use serde::{Deserialize, Serialize};

use super::SpelledRelation;
use super::arguments::Arguments;
use super::examiner::Examiner;
use crate::view::{counted, listed, write_json};
use crate::{Answer, Budget, Error, Files, Format, Request, Stop, Style, Verdict, printable};

const TUPLES_PER_LINE: usize = 8;
const MOST_VALUES_SHOWN: usize = 30;

/// Find which relation a network simulates, or mark it against a target
///
/// A network is constraints such as 'ONE(x,y,p), ONE(p,p,q)'. It may use built-in relations, and
/// lines such as 'R = 001,010' define others. The text that `gadget find` prints is a network.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Eval {
    /// The network itself, a file, or - for standard input
    pub network: String,
    /// The input variables, as in x,y,z [default: the network's `inputs` line]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAMES"))]
    pub inputs: Option<String>,
    /// Mark it against this relation, such as CH or 'CH(x,y,z)', and exit 1 if it is wrong
    #[cfg_attr(feature = "clap", arg(long, value_name = "RELATION"))]
    pub target: Option<String>,
    /// Allow only this relation, whatever the network defines or allows itself; repeat it for more
    #[cfg_attr(feature = "clap", arg(long, value_name = "RELATION"))]
    pub using: Vec<String>,
    /// Also allow EQ(x, y) beside --using
    #[cfg_attr(feature = "clap", arg(long))]
    pub equality: bool,
    /// Allow 0 and 1 as arguments
    #[cfg_attr(feature = "clap", arg(long))]
    pub constants: bool,
    /// Allow !x and ~x as arguments
    #[cfg_attr(feature = "clap", arg(long))]
    pub negation: bool,
}

/// The relation that a network simulates.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Evaluated {
    /// The input variables.
    pub inputs: Vec<String>,
    /// The values of the inputs that extend to a solution, unless a limit ran out.
    pub tuples: Option<Vec<String>>,
    /// The built-in name of that relation, if it has one.
    pub name: Option<String>,
    /// How many constraints the network has.
    pub constraint_count: usize,
    /// The relation that it should simulate.
    pub target: Option<SpelledRelation>,
    /// Whether it does.
    pub matches: Option<bool>,
    /// The tuples that it accepts and the target forbids.
    pub wrongly_accepted: Vec<String>,
    /// The tuples that it rejects and the target allows.
    pub wrongly_rejected: Vec<String>,
    /// Values of the auxiliaries that let the first wrongly accepted tuple through.
    pub loophole: Vec<(String, u8)>,
    /// Where it uses a relation or an argument that is not allowed. It is then not evaluated.
    pub broken_rule: Option<String>,
    /// False if a limit ended the work.
    pub complete: bool,
    /// The inputs in the order of the target's columns, if that is not their own.
    #[serde(skip)]
    pub(super) target_arguments: Option<Vec<String>>,
    #[serde(skip)]
    pub(super) stop: Option<Stop>,
    #[serde(skip)]
    pub(super) notes: Vec<String>,
}

impl Request for Eval {
    type Answer = Evaluated;

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Evaluated, Error> {
        let files = &Metered::new(files, budget);
        let mut arguments = Arguments::new(files);
        let examiner = Examiner::new(self, &mut arguments)?;
        let mut answer = examiner.examine(arguments.network(&self.network)?, budget)?;
        answer.notes.splice(..0, arguments.notes);
        Ok(answer)
    }
}

impl Evaluated {
    /// Before anything is known of the network.
    pub(super) fn unknown(target: Option<SpelledRelation>) -> Self {
        Self {
            inputs: Vec::new(),
            tuples: None,
            name: None,
            constraint_count: 0,
            target,
            matches: None,
            wrongly_accepted: Vec::new(),
            wrongly_rejected: Vec::new(),
            loophole: Vec::new(),
            broken_rule: None,
            complete: true,
            target_arguments: None,
            stop: None,
            notes: Vec::new(),
        }
    }

    fn write_text(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        if let Some(rule) = &self.broken_rule {
            let verdict = style.bad("Wrong:");
            return writeln!(out, "{verdict} the network breaks a rule in {}.", printable(rule));
        }
        let Some(tuples) = &self.tuples else {
            return writeln!(
                out,
                "{} the network was not solved in time.",
                style.strong("Unknown:")
            );
        };
        let size = counted(self.constraint_count, "constraint");
        let inputs = self.target_arguments.as_ref().unwrap_or(&self.inputs).join(", ");
        match (&self.target, self.matches) {
            (Some(SpelledRelation { name, .. }), Some(true)) => {
                writeln!(
                    out,
                    "{} the network simulates {name}({inputs}), in {size}.",
                    style.good("Right:")
                )
            }
            (Some(SpelledRelation { name, .. }), _) => {
                writeln!(
                    out,
                    "{} the network does not simulate {name}({inputs}).",
                    style.bad("Wrong:")
                )?;
                self.write_mistakes(name, out)
            }
            (None, _) if self.inputs.is_empty() => {
                writeln!(
                    out,
                    "The network has {} solution.",
                    if tuples.is_empty() { "no" } else { "a" }
                )
            }
            (None, _) => {
                let name = self.name.as_deref().unwrap_or("a relation on ");
                let relation = style.strong(format!("{name}({inputs})"));
                let count = counted(tuples.len(), "tuple");
                writeln!(out, "The network simulates {relation}, with {count}.")?;
                write_tuples(tuples, out)
            }
        }
    }

    fn write_mistakes(&self, target: &str, out: &mut dyn Write) -> io::Result<()> {
        if self.target_arguments.is_some() {
            writeln!(out, "Tuples are of the inputs {}.", self.inputs.join(", "))?;
        }
        if let Some(first) = self.wrongly_accepted.first() {
            writeln!(
                out,
                "It accepts {} that {target} forbids:",
                counted(self.wrongly_accepted.len(), "tuple")
            )?;
            write_tuples(&self.wrongly_accepted, out)?;
            if !self.loophole.is_empty() {
                let values = self.loophole.iter().map(|(name, value)| format!("{name} = {value}"));
                writeln!(out, "{first} gets through with {}.", listed(values, MOST_VALUES_SHOWN))?;
            }
        }
        if !self.wrongly_rejected.is_empty() {
            writeln!(
                out,
                "It rejects {} that {target} allows:",
                counted(self.wrongly_rejected.len(), "tuple")
            )?;
            write_tuples(&self.wrongly_rejected, out)?;
        }
        Ok(())
    }
}

fn write_tuples(tuples: &[String], out: &mut dyn Write) -> io::Result<()> {
    tuples.chunks(TUPLES_PER_LINE).try_for_each(|line| writeln!(out, "  {}", line.join(" ")))
}

impl Answer for Evaluated {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Eval>()?;
        if format == Format::Json {
            write_json(self, out)
        } else {
            Ok(self.write_text(style, out)?)
        }
    }

    fn verdict(&self) -> Verdict {
        let has_failed = self.matches == Some(false) || self.broken_rule.is_some();
        if has_failed { Verdict::Failed } else { Verdict::Answered }.unless_stopped(self.stop)
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}

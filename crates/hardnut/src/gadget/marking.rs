//! `gadget eval` with many answers.

use std::io::{self, Write};

use hardnut_input::{Metered, printable};
use serde::{Deserialize, Serialize};

use super::arguments::Arguments;
use super::examiner::{Examiner, with_line};
use super::{Eval, Evaluated, SpelledRelation};
use crate::view::{Align, counted, listed, write_csv_row, write_json, write_table};
use crate::{Answer, Budget, Error, Files, Format, Request, Stop, Style, Verdict};

const MOST_TUPLES_SHOWN: usize = 4;

/// Marks many networks by the same rules. The fields are those of [`Eval`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Mark {
    /// Each is a network itself, or a file.
    pub networks: Vec<String>,
    /// The input variables, as in `x,y,z`.
    pub inputs: Option<String>,
    /// The relation that each should simulate.
    pub target: Option<String>,
    /// The only relations that they may use.
    pub using: Vec<String>,
    /// Whether they may use `EQ` besides.
    pub equality: bool,
    /// Whether an argument may be 0 or 1.
    pub constants: bool,
    /// Whether an argument may be negated.
    pub negation: bool,
}

/// A verdict on each of many networks.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Marked {
    /// In the order of the request.
    pub answers: Vec<MarkedAnswer>,
    /// The relation that each should simulate.
    pub target: Option<SpelledRelation>,
    /// False if a limit left some without a verdict.
    pub complete: bool,
    #[serde(skip)]
    stop: Option<Stop>,
    #[serde(skip)]
    notes: Vec<String>,
}

/// One of the networks.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MarkedAnswer {
    /// As the request names it.
    pub network: String,
    /// What it is worth.
    pub verdict: Grade,
    /// Why, in words.
    pub reason: String,
    /// How many constraints it has, if it could be read.
    pub constraint_count: Option<usize>,
    /// The tuples that it accepts and the target forbids.
    pub wrongly_accepted: Vec<String>,
    /// The tuples that it rejects and the target allows.
    pub wrongly_rejected: Vec<String>,
}

/// The verdict on a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// It simulates the target.
    Right,
    /// It does not.
    Wrong,
    /// It uses a relation or a kind of argument that is not allowed.
    BrokenRule,
    /// It is no network.
    Unreadable,
    /// It keeps the rules, and there is no target.
    Evaluated,
    /// A limit ran out first.
    Unknown,
}

impl Grade {
    fn words(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::BrokenRule => "broken rule",
            Self::Unreadable => "unreadable",
            Self::Evaluated => "evaluated",
            Self::Unknown => "unknown",
        }
    }

    fn is_a_failure(self) -> bool {
        matches!(self, Self::Wrong | Self::BrokenRule | Self::Unreadable)
    }
}

impl Request for Mark {
    type Answer = Marked;

    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Csv];

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Marked, Error> {
        let files = &Metered::new(files, budget);
        let Self { networks, inputs, target, using, equality, constants, negation } = self.clone();
        let rules =
            Eval { network: String::new(), inputs, target, using, equality, constants, negation };
        if networks.is_empty() {
            return Err(Error::invalid("there are no networks to mark"));
        }
        let mut arguments = Arguments::new(files);
        let examiner = Examiner::new(&rules, &mut arguments)?;
        let mut answers = Vec::new();
        let mut stop = None;
        for network in networks {
            let outcome = arguments.network(&network).and_then(|it| examiner.examine(it, budget));
            answers.push(match outcome {
                Ok(evaluated) => {
                    let note = |note: &String| format!("{}: {note}", printable(&network));
                    arguments.notes.extend(evaluated.notes.iter().map(note));
                    stop = stop.or(evaluated.stop);
                    MarkedAnswer::of(network, evaluated)
                }
                // A file that is not there is no fault of its author.
                Err(error) if error.io().is_some() => return Err(error),
                Err(Error::File(error)) => {
                    MarkedAnswer::new(network, Grade::Unreadable, with_line(&error))
                }
                Err(Error::Stopped(limit)) => {
                    stop = Some(limit);
                    MarkedAnswer::new(network, Grade::Unknown, limit.to_string())
                }
                Err(error) => MarkedAnswer::new(network, Grade::Wrong, error.to_string()),
            });
        }
        let target = examiner.target();
        Ok(Marked { answers, target, complete: stop.is_none(), stop, notes: arguments.notes })
    }
}

impl MarkedAnswer {
    fn new(network: String, verdict: Grade, reason: String) -> Self {
        Self {
            network,
            verdict,
            reason,
            constraint_count: None,
            wrongly_accepted: Vec::new(),
            wrongly_rejected: Vec::new(),
        }
    }

    fn of(network: String, evaluated: Evaluated) -> Self {
        if let Some(rule) = evaluated.broken_rule {
            return Self::new(network, Grade::BrokenRule, rule);
        }
        let mistakes =
            [("accepts", &evaluated.wrongly_accepted), ("rejects", &evaluated.wrongly_rejected)]
                .into_iter()
                .filter(|(_, tuples)| !tuples.is_empty())
                .map(|(verb, tuples)| format!("{verb} {}", listed(tuples, MOST_TUPLES_SHOWN)));
        let mistakes = Vec::from_iter(mistakes).join("; ");
        let (verdict, reason) = match (evaluated.matches, &evaluated.tuples) {
            (Some(true), _) => (Grade::Right, String::new()),
            (Some(false), _) => (Grade::Wrong, mistakes),
            (None, None) => (Grade::Unknown, "it was not solved in time".into()),
            (None, Some(tuples)) => {
                let relation =
                    evaluated.name.clone().unwrap_or_else(|| listed(tuples, MOST_TUPLES_SHOWN));
                (Grade::Evaluated, format!("simulates {relation}"))
            }
        };
        Self {
            constraint_count: Some(evaluated.constraint_count),
            wrongly_accepted: evaluated.wrongly_accepted,
            wrongly_rejected: evaluated.wrongly_rejected,
            ..Self::new(network, verdict, reason)
        }
    }

    fn cells(&self) -> [String; 4] {
        let size = self.constraint_count.map(|count| count.to_string()).unwrap_or_default();
        [self.network.clone(), self.verdict.words().into(), size, self.reason.clone()]
    }
}

impl Marked {
    fn write_text(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let all = counted(self.answers.len(), "answer");
        let right = self.answers.iter().filter(|answer| answer.verdict == Grade::Right).count();
        let headline = match &self.target {
            Some(target) => format!("Right for {}: {right} of {all}.", target.name),
            None => format!("{all}, with no target to mark them against."),
        };
        writeln!(out, "{}", style.strong(headline))?;
        let columns = [
            ("answer", Align::Left),
            ("verdict", Align::Left),
            ("constraints", Align::Right),
            ("reason", Align::Left),
        ];
        write_table(&columns, self.answers.iter().map(MarkedAnswer::cells), style, out)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_csv_row(["answer", "verdict", "constraints", "reason"], out)?;
        self.answers.iter().try_for_each(|answer| write_csv_row(answer.cells(), out))
    }
}

impl Answer for Marked {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Mark>()?;
        match format {
            Format::Json => write_json(self, out),
            Format::Csv => Ok(self.write_csv(out)?),
            _ => Ok(self.write_text(style, out)?),
        }
    }

    fn verdict(&self) -> Verdict {
        let has_failures = self.answers.iter().any(|answer| answer.verdict.is_a_failure());
        if has_failures { Verdict::Failed } else { Verdict::Answered }.unless_stopped(self.stop)
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}

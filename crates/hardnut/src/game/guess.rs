//! `game guess`.

use std::io::{self, Write};

use hardnut_games::guess::{Conjecture, Subject};
use hardnut_games::rules::names_a_rule_file;
use hardnut_input::{Metered, Setting, message, quoted};
use serde::{Deserialize, Serialize};

use super::rule_file::{OpenedTerm, no_term};
use super::text::write_paragraph;
use super::{Outcome, refuse_range};
use crate::repeats::text_or_number;
use crate::view::{counted, write_json};
use crate::{Answer, Budget, Error, Files, Format, Request, Stop, Style, Verdict, printable};

/// Guess a formula for a game's Grundy values, or else for its lost positions
///
/// It is fitted to the start of a table and tested on the rest, so it is a conjecture and no proof.
/// If none is found, the exit code is 3.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Guess {
    /// A rule file, or a game on heaps (lasker, wythoff, subtract:1,3,4, 0.137)
    pub game: String,
    /// Which term of a rule file: a name, or a pattern with fixed numbers such as 'pair(a,5)'
    #[cfg_attr(feature = "clap", arg(long))]
    pub term: Option<String>,
    /// Also apply the guess to this position, as in heap:1000000000000
    #[cfg_attr(feature = "clap", arg(long, value_name = "POSITION"))]
    #[serde(deserialize_with = "text_or_number")]
    pub at: Option<String>,
    /// The least value of each variable [default: 0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub from: Option<u64>,
    /// Test up to here, however long it takes [default: as far as a second or two get]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub to: Option<u64>,
}

/// Whether a formula was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GuessStatus {
    /// One agrees with every position that was tried. That is no proof.
    Guessed,
    /// None was found. There may yet be one.
    None,
}

/// What a guessed formula gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GuessTopic {
    /// The Grundy value.
    Values,
    /// Whether a position is lost.
    Lost,
}

/// The answer to [`Guess`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Guessed {
    /// Whether there is a formula.
    pub status: GuessStatus,
    /// In the language of rule files, where `g(…)` is the value of an earlier position.
    pub formula: Option<String>,
    /// What it gives.
    pub about: Option<GuessTopic>,
    /// The names of its variables.
    pub variables: Vec<String>,
    /// The least value of each variable.
    pub from: u64,
    /// The greatest among the positions that were fitted; none if a limit ran out.
    pub fitted_to: Option<u64>,
    /// The greatest among those that were tested, which are all that go so far.
    pub tested_to: Option<u64>,
    /// The Grundy value that the guess gives the position `at`.
    pub value: Option<u64>,
    /// The outcome that it gives that position.
    pub outcome: Option<Outcome>,
    /// The game, as the request named it.
    pub game: String,
    /// For a rule file, the term with its variables, such as `pair(a,b)`.
    pub term: Option<String>,
    /// Whether there is a formula, and it could be applied to any position that was given.
    pub complete: bool,
    #[serde(skip)]
    at: Option<String>,
    #[serde(skip)]
    far_tests: usize,
    #[serde(skip)]
    notes: Vec<String>,
    #[serde(skip)]
    stop: Option<Stop>,
}

/// The values of the variables in each part of a position, with the number of its copies.
type Parts = Vec<(Vec<u64>, u64)>;

impl Request for Guess {
    type Answer = Guessed;

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Guessed, Error> {
        let files = &Metered::new(files, budget);
        let from = self.from.unwrap_or(0);
        refuse_range(from, self.to.unwrap_or(from))?;
        let mut guessed = Guessed {
            status: GuessStatus::None,
            formula: None,
            about: None,
            variables: Vec::new(),
            from,
            fitted_to: None,
            tested_to: None,
            value: None,
            outcome: None,
            game: self.game.clone(),
            term: None,
            complete: false,
            at: self.at.clone(),
            far_tests: 0,
            notes: Vec::new(),
            stop: None,
        };
        match self.fill(&mut guessed, files, budget) {
            Err(Error::Stopped(stop)) => guessed.stop = Some(stop),
            ending => ending?,
        }
        Ok(guessed)
    }
}

impl Guess {
    fn fill(&self, guessed: &mut Guessed, files: &dyn Files, budget: &Budget) -> Result<(), Error> {
        let mut subject = self.subject(guessed, files, budget)?;
        guessed.variables = subject.variables().to_vec();
        let parts = self.at.as_deref().map(|at| subject.locate(at)).transpose()?;
        if parts.iter().flatten().flat_map(|(values, _)| values).any(|&value| value < guessed.from)
        {
            let from = Setting::number("from", guessed.from);
            return Err(Error::refusal(message!(Setting::named("at"), " lies below ", from)));
        }
        let finding = subject.guess(guessed.from, self.to, budget)?;
        guessed.fitted_to = Some(finding.fitted_to);
        guessed.tested_to = Some(finding.tested_to);
        guessed.notes.extend(finding.remarks.iter().map(|remark| printable(remark).to_string()));
        let Some(conjecture) = finding.conjecture else { return Ok(()) };
        guessed.status = GuessStatus::Guessed;
        guessed.formula = Some(conjecture.formula.clone());
        guessed.about =
            Some(if conjecture.is_of_values { GuessTopic::Values } else { GuessTopic::Lost });
        guessed.far_tests = conjecture.far_tests;
        let obstacle = parts.and_then(|parts| guessed.apply(&conjecture, &parts).err());
        guessed.complete = obstacle.is_none();
        guessed.notes.extend(obstacle.map(str::to_owned));
        Ok(())
    }

    fn subject(
        &self,
        guessed: &mut Guessed,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<Subject, Error> {
        if names_a_rule_file(&self.game, files) {
            let OpenedTerm { table, notes } = OpenedTerm::new(
                &self.game,
                self.term.as_deref(),
                self.at.as_deref(),
                files,
                budget,
            )?;
            guessed.term = Some(table.term());
            guessed.notes = notes;
            return Ok(Subject::of_term(table)?);
        } else if self.term.is_some() {
            return Err(Error::refusal(no_term()));
        }
        Subject::named(&self.game, budget)?.ok_or_else(|| {
            Error::invalid(format!(
                "there is no table of {} to guess from; there are for games on heaps (see hardnut \
                 game list) and for files named *.rules",
                quoted(&self.game)
            ))
        })
    }
}

impl Guessed {
    /// Fills in what the conjecture says of a position, or tells why it does not say who wins.
    fn apply(&mut self, conjecture: &Conjecture, parts: &Parts) -> Result<(), &'static str> {
        let at = |values: &[u64]| {
            conjecture.at(values).ok_or(
                "The formula gives no value at that position, or takes more than a million steps.",
            )
        };
        let is_lost = match &parts[..] {
            _ if conjecture.is_of_values => {
                let add = |sum, (values, copies): &(Vec<u64>, u64)| {
                    at(values).map(|value| sum ^ (value * (copies % 2)))
                };
                *self.value.insert(parts.iter().try_fold(0, add)?) == 0
            }
            [(values, 1)] => at(values)? == 1,
            _ => return Err("A sum needs Grundy values, and this guess only tells what is lost."),
        };
        if !is_lost && conjecture.has_draws {
            return Err("By the guess that position is not lost, but it may be won or drawn.");
        }
        self.outcome = Some(if is_lost { Outcome::Loss } else { Outcome::Win });
        Ok(())
    }

    fn write_text(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let subject =
            self.term.as_ref().map_or(self.game.clone(), |term| format!("{term} in {}", self.game));
        let subject = printable(&subject);
        let variables = self.variables.join(", ");
        let range = |last: u64| format!("{variables} = {} to {last}", self.from);
        let (Some(fitted_to), Some(tested_to)) = (self.fitted_to, self.tested_to) else {
            return writeln!(out, "{} within the limit.", style.strong("No formula was found"));
        };
        let Some(formula) = &self.formula else {
            writeln!(out, "{} for {subject}.", style.strong("No formula was found"))?;
            let tried = format!(
                "Its values and its lost positions were looked at for {}.",
                range(tested_to)
            );
            return write_paragraph(&tried, "", style, out);
        };
        let guess = style.strong("Guess:");
        if self.about == Some(GuessTopic::Values) {
            writeln!(
                out,
                "{guess} the Grundy value of {subject} is\n\n  g({variables}) = {formula}\n"
            )?;
        } else {
            writeln!(out, "{guess} {subject} is lost exactly when\n\n  {formula}\n")?;
        }
        let far = match self.far_tests {
            0 => String::new(),
            count => format!(" and on {} beyond", counted(count, "position")),
        };
        let evidence = format!(
            "It was fitted to {}, and then tested up to {tested_to}{far}. It is a conjecture, \
             not a proof.",
            range(fitted_to)
        );
        write_paragraph(&evidence, "", style, out)?;
        if let Some((at, outcome)) = self.at.as_ref().zip(self.outcome) {
            let verb = if outcome == Outcome::Loss { "loses" } else { "wins" };
            let value = self
                .value
                .map(|value| format!(" The Grundy value is {value}."))
                .unwrap_or_default();
            writeln!(out, "\nBy this guess, the player to move {verb} {}.{value}", printable(at))?;
        }
        Ok(())
    }
}

impl Answer for Guessed {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Guess>()?;
        if format == Format::Json {
            write_json(self, out)
        } else {
            Ok(self.write_text(style, out)?)
        }
    }

    fn verdict(&self) -> Verdict {
        if self.complete { Verdict::Answered } else { Verdict::Incomplete(self.stop) }
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}

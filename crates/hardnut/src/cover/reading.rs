//! `cover read`: a problem as it is read, for the page to show and edit. Nothing is solved.

use std::collections::HashSet;
use std::io::{self, Write};

use hardnut_cover::Role;
use hardnut_cover::staffing::{Column, NamedInstance};
use hardnut_input::Metered;
use serde::{Deserialize, Serialize};

use super::{Cover, Document};
use crate::view::{write_csv_row, write_json};
use crate::{Answer, Budget, Error, Files, Format, Message, Request, Style, Verdict};

/// A browser is slow with more boxes than these make.
const MOST_CANDIDATES: usize = 150;
const MOST_SKILLS: usize = 40;
/// A column with more values, such as a telephone number, makes no groups.
const MOST_VALUES: usize = 100;

/// It has the fields of `cover`, and uses those that say how to read.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Read(Cover);

pub(crate) struct Reading {
    problem: NamedInstance,
    with_problem: bool,
}

#[derive(Serialize)]
struct Shown<'a> {
    /// With the user's own columns. If there is an `obstacle`, only under `with_problem`.
    problem: Option<Document>,
    obstacle: Option<Obstacle>,
    columns: Vec<Grouping<'a>>,
}

/// Why a problem cannot be edited as a matrix.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Obstacle {
    Size,
    /// It has a budget, rules, weights or copies, which a matrix would not show.
    Terms,
}

#[derive(Serialize)]
struct Grouping<'a> {
    heading: &'a str,
    /// The first of them, in the order of the file.
    values: Vec<&'a str>,
}

impl Request for Read {
    type Answer = Reading;

    const FORMATS: &'static [Format] = &[Format::Json, Format::Csv];

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Reading, Error> {
        let mut settings = self.0.settings()?;
        // So that weights are kept, although no budget is known yet.
        settings.curve = true;
        // In a matrix, to ignore a column is the way to say that it holds groups and no skill.
        settings.keeps_ignored = true;
        let files = &Metered::new(files, budget);
        let problem = NamedInstance::read(&self.0.files, files, &settings, budget)?;
        if self.0.with_problem {
            budget.check_memory(problem.bytes_of_its_document())?;
        }
        Ok(Reading { problem, with_problem: self.0.with_problem })
    }
}

impl Answer for Reading {
    fn write(&mut self, format: Format, _: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Read>()?;
        if format == Format::Csv {
            return Ok(self.write_matrix(out)?);
        }
        let obstacle = self.obstacle();
        let is_wanted = obstacle.is_none() || self.with_problem;
        let problem = is_wanted.then(|| self.problem.document_with_columns());
        let columns = self.problem.columns().iter().map(grouping).collect();
        write_json(&Shown { problem, obstacle, columns }, out)
    }

    fn verdict(&self) -> Verdict {
        Verdict::Answered
    }

    fn notes(&self) -> Vec<String> {
        self.messages().iter().map(Message::with_flags).collect()
    }

    fn messages(&self) -> Vec<Message> {
        self.problem.notes().to_vec()
    }
}

impl Reading {
    fn obstacle(&self) -> Option<Obstacle> {
        let instance = self.problem.instance();
        let terms = self.problem.terms();
        if instance.candidate_count() > MOST_CANDIDATES || instance.skill_count() > MOST_SKILLS {
            return Some(Obstacle::Size);
        }
        (!terms.is_plain() || !terms.weights.is_empty()).then_some(Obstacle::Terms)
    }

    /// In the shape that `cover` reads as a matrix.
    fn write_matrix(&self, out: &mut dyn Write) -> io::Result<()> {
        let problem = &self.problem;
        let instance = problem.instance();
        let labels = problem.labels();
        let own_headings = problem.columns().iter().map(|column| column.heading.as_str());
        let headings: Vec<&str> =
            ["name", "cost", "hired", "excluded"].into_iter().chain(own_headings).collect();
        let skills = labels.skills.iter().map(String::as_str);
        write_csv_row(headings.iter().copied().chain(skills), out)?;
        for (candidate, name) in labels.candidates.iter().enumerate() {
            let cost = problem.decimal(instance.cost(candidate)).to_string();
            let mut row = vec![name.as_str(), &cost];
            for role in [Role::Required, Role::Excluded] {
                row.push(if instance.role(candidate) == role { "yes" } else { "no" });
            }
            row.extend(problem.columns().iter().map(|column| column.cells[candidate].as_str()));
            let holds = |skill| instance.skills(candidate).contains(&skill);
            let skills = 0..instance.skill_count() as u32;
            row.extend(skills.map(|skill| if holds(skill) { "x" } else { "" }));
            write_csv_row(row, out)?;
        }
        let mut needs = vec![String::new(); headings.len()];
        needs[0].push_str("need");
        needs.extend(instance.needs().iter().map(u32::to_string));
        write_csv_row(needs, out)
    }
}

fn grouping(column: &Column) -> Grouping<'_> {
    let mut seen = HashSet::new();
    let cells = column.cells.iter().map(|cell| cell.trim());
    let values = cells.filter(|&value| !value.is_empty() && seen.insert(value));
    Grouping { heading: &column.heading, values: values.take(MOST_VALUES).collect() }
}

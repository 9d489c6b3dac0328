use std::str::FromStr;

use hardnut_input::table::{DecimalMark, Delimiter, NumberError};
use hardnut_input::{Message, Setting, message};
use serde::Deserialize;
use serde::de::value::{Error as UnknownWord, StrDeserializer};

use super::InputFormat;

/// What the user says about a problem, beyond what its files hold.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The format, if it should not be found from the content.
    pub format: Option<InputFormat>,
    /// The encoding of every text.
    pub encoding: Option<String>,
    /// What separates the cells of the main table.
    pub delimiter: Option<Delimiter>,
    /// The decimal mark of every table.
    pub decimal_mark: Option<DecimalMark>,
    /// The sheet of the main table.
    pub sheet: Option<String>,
    /// Where a matrix has its candidates.
    pub people_in: Option<Axis>,
    /// The heading of the names.
    pub name_column: Option<String>,
    /// The heading of the costs.
    pub cost_column: Option<String>,
    /// The heading of the marks for those already hired.
    pub hired_column: Option<String>,
    /// The heading of the skills in a list or in pairs.
    pub skills_column: Option<String>,
    /// Columns to leave out, by heading or by number from 1.
    pub ignored_columns: Vec<String>,
    /// Rows to leave out, by name or by line.
    pub ignored_rows: Vec<String>,
    /// The least level that counts as holding a skill: a whole number, or one of `levels`.
    pub min_level: Option<String>,
    /// The levels, lowest first, if they are words.
    pub levels: Vec<String>,
    /// If there are any, only these skills and those in `needs` are needed.
    pub skills: Vec<String>,
    /// The need of every skill, in place of the format's own.
    pub need: Option<u32>,
    /// The name of a table of needs, which overrides `need` and `min_level` skill by skill.
    pub needs: Option<String>,
    /// The sheet of that table.
    pub needs_sheet: Option<String>,
    /// The names of tables of costs, or of JUnit reports.
    pub costs: Vec<String>,
    /// The sheet of those tables.
    pub costs_sheet: Option<String>,
    /// Candidates who must be chosen.
    pub required: Vec<String>,
    /// Candidates who must not be.
    pub excluded: Vec<String>,
    /// The most that a team may cost, written as a cost is.
    pub budget: Option<String>,
    /// The most members that it may have.
    pub max_members: Option<u32>,
    /// The most skills towards which a member counts.
    pub max_skills: Option<u32>,
    /// Whether the best weight at every budget is asked for, so that weights count without one.
    pub curve: bool,
    /// Whether ignored columns are kept among the user's own, for rules that may come later.
    pub keeps_ignored: bool,
    /// Whether the coordinates of sites and points are kept, to be drawn.
    pub map: bool,
    /// Caps on groups, each `N:COLUMN` or `N:COLUMN=VALUE`.
    pub at_most: Vec<String>,
    /// Quotas, in the same form.
    pub at_least: Vec<String>,
    /// Each is a row of CSV that names candidates of whom at most one is chosen.
    pub apart: Vec<String>,
    /// The same for those of whom all are chosen, or none.
    pub together: Vec<String>,
    /// Conditions `COLUMN=VALUE` on the rows that are candidates.
    pub conditions: Vec<String>,
    /// Whether a candidate may be chosen any number of times.
    pub reuse: bool,
    /// The heading of how often each may be chosen.
    pub copies_column: Option<String>,
    /// The greatest distance at which a candidate covers, perhaps with a unit.
    pub within: Option<String>,
    /// The name of a table of the points to be covered.
    pub points: Option<String>,
    /// The sheet of that table.
    pub points_sheet: Option<String>,
    /// Whether the arcs of a test suite are to be covered, and not its lines.
    pub branches: bool,
    /// The name of a unified diff, outside which nothing needs cover.
    pub diff: Option<String>,
}

impl Settings {
    pub(super) fn notes_on_idle_sheets(&self) -> Vec<Message> {
        let sheets = [
            ("needs_sheet", "needs", self.needs_sheet.is_some() && self.needs.is_none()),
            ("costs_sheet", "costs", self.costs_sheet.is_some() && self.costs.is_empty()),
        ];
        let warning = |(sheet, file, _)| {
            message!(
                "warning: ",
                Setting::named(sheet),
                " does nothing without ",
                Setting::named(file)
            )
        };
        sheets.into_iter().filter(|&(.., is_idle)| is_idle).map(warning).collect()
    }

    /// The error names a setting that means nothing without another.
    pub(super) fn refuse_incomplete(&self) -> Result<(), Message> {
        let points = || Setting::named("points");
        match (&self.points, &self.within, &self.points_sheet) {
            (Some(_), None, _) => {
                let within = Setting::named("within");
                Err(message!(points(), " needs ", within, ", the distance that a site reaches"))
            }
            (None, _, Some(_)) => {
                Err(message!(Setting::named("points_sheet"), " needs ", points()))
            }
            (None, _, _) if self.map => {
                Err(message!(Setting::named("map"), " needs the coordinates of ", points()))
            }
            _ => Ok(()),
        }
    }

    /// Whether they alone make the weights of the skills count.
    pub(super) fn uses_weights(&self) -> bool {
        self.budget.is_some() || self.max_members.is_some() || self.curve
    }

    pub(super) fn speaks_of_a_table(&self) -> bool {
        let columns =
            [&self.name_column, &self.cost_column, &self.hired_column, &self.skills_column];
        columns.into_iter().chain([&self.sheet]).any(Option::is_some)
            || self.people_in.is_some()
            || !self.ignored_columns.is_empty()
            || !self.ignored_rows.is_empty()
    }
}

/// For a number that reads in two ways, such as `1,200`.
pub(super) fn ask_for_decimal_mark(error: &NumberError) -> Message {
    let marks = ["point", "comma"].map(|mark| Setting::text("decimal_mark", mark));
    message!("{error}; add ", Message::join(marks, " or "))
}

/// A direction in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    /// One in each row.
    Rows,
    /// One in each column.
    Columns,
}

impl FromStr for Axis {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        Self::deserialize(StrDeserializer::new(word))
    }
}

//! The flags of `cover`.

use serde::{Deserialize, Deserializer};

#[cfg(feature = "clap")]
use super::surplus::command_line::number_or_zero;
use super::surplus::{Costs, LevelName, number_or_text};
use super::{Axis, InputFormat};
use crate::repeats::{Repeats, text_or_number};

#[cfg(feature = "clap")]
mod headings {
    pub(super) const RULES: &str = "Budgets and rules";
    pub(super) const QUESTIONS: &str = "Further questions";
    pub(super) const SITES: &str = "Sites";
    pub(super) const TESTS: &str = "Test suites";
    pub(super) const READING: &str = "Reading the input";
}
#[cfg(feature = "clap")]
use headings::{QUESTIONS, READING, RULES, SITES, TESTS};

/// Find the cheapest team that holds every skill often enough
///
/// The input is a table (CSV, TSV or a workbook) with a header such as `name,cost,hired,skills`, a
/// matrix of people against skills, or pairs of a name and a skill. It may also be JSON, a
/// coverage.py report or data file, LCOV, a mutation report, or an OR-Library or PACE instance.
/// Without costs, each costs 1. A COLUMN or a SHEET is a name, or a number from 1.
///
/// Formats: text, json, csv, and names (one chosen name a line).
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(remote = "Self", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Cover {
    // These two come first, to see their flags before `min_level` and `costs` consume them.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(rename = "min_level")]
    pub(super) level_name: LevelName,
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(rename = "costs")]
    pub(super) more_costs: Repeats<Costs>,
    /// The problem, or - for standard input; for LCOV or sets, a file for each candidate
    #[cfg_attr(feature = "clap", arg(required = true, value_name = "FILE"))]
    pub files: Vec<String>,
    /// How many members must hold each skill [default: the file's own, or 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub need: Option<u32>,
    /// A table `skill,need`, perhaps with `level` and `weight`; it overrides --need and --min-level
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub needs: Option<String>,
    /// A table `name,cost`, or a JUnit report with the time of each test; may be repeated, or
    /// name many reports, as in `--costs reports/*.xml`
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", action = clap::ArgAction::Append))]
    #[serde(skip)]
    pub costs: Option<String>,
    /// Cover only this skill and any in --needs; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub skill: Vec<String>,
    /// The least level that counts as holding a skill: a number, or a word of --levels
    #[cfg_attr(feature = "clap", arg(long, value_name = "LEVEL", value_parser = number_or_zero))]
    #[serde(skip)]
    pub min_level: Option<u32>,
    /// The levels in words, lowest first, as in Beginner,Intermediate,Expert
    #[cfg_attr(feature = "clap", arg(long, value_name = "WORDS", value_delimiter = ','))]
    pub levels: Vec<String>,
    /// Choose this candidate; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub require: Vec<String>,
    /// Do without this candidate; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub exclude: Vec<String>,
    /// Where a need cannot be met, take all the holders that there are
    #[cfg_attr(feature = "clap", arg(long))]
    pub partial: bool,
    /// Also write a proof for `hardnut check`
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub certificate: Option<String>,

    /// Cover the most weight that this much buys, at the least cost
    #[cfg_attr(feature = "clap", arg(long, value_name = "COST", help_heading = RULES))]
    #[serde(deserialize_with = "number_or_text")]
    pub budget: Option<String>,
    /// Cover the most weight that this many members can, at the least cost
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = RULES))]
    pub max_members: Option<u32>,
    /// At most N members for each value of a column, or with N:COLUMN=VALUE for one; may be
    /// repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "N:COLUMN", help_heading = RULES))]
    pub at_most: Vec<String>,
    /// At least N members for each value of a column, or with N:COLUMN=VALUE for one; may be
    /// repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "N:COLUMN", help_heading = RULES))]
    pub at_least: Vec<String>,
    /// Choose at most one of these; quote a name that holds a comma; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "A,B,...", help_heading = RULES))]
    pub apart: Vec<String>,
    /// Choose all of these or none; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "A,B,...", help_heading = RULES))]
    pub together: Vec<String>,
    /// Only the rows with this value are candidates; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN=VALUE", help_heading = RULES))]
    pub r#where: Vec<String>,
    /// A member counts towards at most K skills, and the answer says which
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", help_heading = RULES))]
    pub max_skills: Option<u32>,
    /// A candidate, such as a shift pattern, may be chosen any number of times
    #[cfg_attr(feature = "clap", arg(long, help_heading = RULES))]
    pub reuse: bool,
    /// A candidate may be chosen as many times as this column says
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", help_heading = RULES))]
    #[serde(deserialize_with = "text_or_number")]
    pub copies_column: Option<String>,

    /// Also list the K next-best teams from which nobody can be dropped
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "K", default_value_t = 0, help_heading = QUESTIONS)
    )]
    pub alternatives: usize,
    /// Say who covers for this candidate; may be repeated [default: all, if there are few]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", help_heading = QUESTIONS))]
    pub why_not: Vec<String>,
    /// Also say what each need and each rule costs, and which training would save most
    #[cfg_attr(feature = "clap", arg(long, help_heading = QUESTIONS))]
    pub what_if: bool,
    /// List the chosen so that coverage comes soonest for the cost
    #[cfg_attr(feature = "clap", arg(long, help_heading = QUESTIONS))]
    pub order: bool,
    /// Also list the most weight that each budget covers, up to full cover
    #[cfg_attr(feature = "clap", arg(long, help_heading = QUESTIONS))]
    pub curve: bool,
    /// Also draw that curve, as SVG
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = QUESTIONS))]
    pub plot: Option<String>,
    /// Keep the team of this earlier --json answer, and only prove its bound again
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = QUESTIONS))]
    pub prove: Option<String>,

    /// Cells are distances, and one of at most D covers; with lat,lon, write 5km or 800m
    #[cfg_attr(feature = "clap", arg(long, value_name = "D", help_heading = SITES))]
    #[serde(deserialize_with = "number_or_text")]
    pub within: Option<String>,
    /// A table of the points to cover; it and the sites have columns x,y or lat,lon
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = SITES))]
    pub points: Option<String>,
    /// Also draw the sites and those points, as SVG
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = SITES))]
    pub map: Option<String>,

    /// Cover the arcs of a test suite, not only its lines
    #[cfg_attr(feature = "clap", arg(long, help_heading = TESTS))]
    pub branches: bool,
    /// Cover only the lines or arcs that this unified diff touches
    #[cfg_attr(feature = "clap", arg(long, value_name = "PATCH", help_heading = TESTS))]
    pub diff: Option<String>,

    /// list, matrix, pairs, json, sets, coverage, lcov, mutation, orlib, rail, hgr, gr or
    /// headmaster [default: found from the content]
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT", help_heading = READING))]
    pub input_format: Option<InputFormat>,
    /// The sheet of a workbook
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHEET", help_heading = READING))]
    #[serde(deserialize_with = "text_or_number")]
    pub sheet: Option<String>,
    /// The sheet of the workbook that --needs names
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHEET", help_heading = READING))]
    #[serde(deserialize_with = "text_or_number")]
    pub needs_sheet: Option<String>,
    /// The sheet of the workbook that --costs names
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHEET", help_heading = READING))]
    #[serde(deserialize_with = "text_or_number")]
    pub costs_sheet: Option<String>,
    /// The sheet of the workbook that --points names
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHEET", help_heading = READING))]
    #[serde(deserialize_with = "text_or_number")]
    pub points_sheet: Option<String>,
    /// The encoding of the text, such as windows-1250
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", help_heading = READING))]
    pub encoding: Option<String>,
    /// What separates the cells: a character, tab or space
    #[cfg_attr(feature = "clap", arg(long, value_name = "CHARACTER", help_heading = READING))]
    pub delimiter: Option<String>,
    /// What sets off the decimals of a cost
    #[cfg_attr(feature = "clap", arg(long, value_name = "MARK", help_heading = READING))]
    pub decimal_mark: Option<DecimalMark>,
    /// Whether a matrix has its people in rows or in columns
    #[cfg_attr(feature = "clap", arg(long, value_name = "rows|columns", help_heading = READING))]
    pub people_in: Option<Axis>,
    /// The column of names
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", help_heading = READING))]
    #[serde(deserialize_with = "text_or_number")]
    pub name_column: Option<String>,
    /// The column of costs
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", help_heading = READING))]
    #[serde(deserialize_with = "text_or_number")]
    pub cost_column: Option<String>,
    /// The column that marks who is hired already
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", help_heading = READING))]
    #[serde(deserialize_with = "text_or_number")]
    pub hired_column: Option<String>,
    /// The column whose cells name the skills
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", help_heading = READING))]
    #[serde(deserialize_with = "text_or_number")]
    pub skills_column: Option<String>,
    /// Leave out this column; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN", help_heading = READING))]
    pub ignore_column: Vec<String>,
    /// Leave out the row with this name, or on this line; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROW", help_heading = READING))]
    pub ignore_row: Vec<String>,

    /// Add the problem to the JSON answer, in the form that is read as JSON input
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Output"))]
    pub with_problem: bool,
}

/// What stands between a cost's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum DecimalMark {
    /// As in 1,234.50
    Point,
    /// As in 1.234,50
    Comma,
}

impl<'de> Deserialize<'de> for Cover {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // This is the derived function, which `remote = "Self"` has made an inherent one.
        let mut request = Self::deserialize(deserializer)?;
        request.min_level = request.level_name.take_number();
        request.costs = request.more_costs.take_first();
        Ok(request)
    }
}

impl Cover {
    /// Makes one of the words in [`levels`](Self::levels) the least level, in place of any number
    /// in [`min_level`](Self::min_level).
    pub fn set_min_level_word(&mut self, word: impl Into<String>) {
        self.level_name = LevelName(Some(word.into()));
    }

    /// Adds a file of costs to the one in [`costs`](Self::costs), as repeating `--costs` does.
    pub fn add_costs(&mut self, file: impl Into<String>) {
        self.more_costs.0.push(file.into());
    }
}

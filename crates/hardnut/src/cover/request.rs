use hardnut_budget::Lease;
use hardnut_cover::staffing::{NamedInstance, Settings};
use hardnut_input::{Metered, table};
use serde::{Deserialize, Deserializer};

use super::inquiry::{Earlier, Extras, Findings, Inquiry};
use super::map::Map;
#[cfg(feature = "clap")]
use super::surplus::command_line::number_or_zero;
use super::surplus::{Costs, LevelName, number_or_text};
use super::{Axis, InputFormat, Staffing};
use crate::attachment::Attachment;
use crate::repeats::Repeats;
use crate::{Budget, Error, Files, Format, Request};

/// Find the cheapest team that holds every skill often enough
///
/// The input is a table (CSV, TSV or a workbook) with a header such as `name,cost,hired,skills`, a
/// matrix of people against skills, or pairs of a name and a skill. It may also be JSON, a
/// coverage.py report or data file, LCOV, a mutation report, or an OR-Library or PACE instance.
/// Without costs, each costs 1.
///
/// Besides text and json, --format takes names (one chosen name a line) and csv.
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
    /// Also list the K next-best teams from which nobody can be dropped
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", default_value_t = 0))]
    pub alternatives: usize,
    /// Say who covers for this candidate; may be repeated [default: all, if there are few]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub why_not: Vec<String>,
    /// Also list the most weight that each budget covers, up to full cover
    #[cfg_attr(feature = "clap", arg(long))]
    pub curve: bool,
    /// Also draw that curve as SVG
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub plot: Option<String>,
    /// Also say what each need and each rule costs, and which training would save most
    #[cfg_attr(feature = "clap", arg(long))]
    pub what_if: bool,
    /// List the chosen so that coverage comes soonest for the cost
    #[cfg_attr(feature = "clap", arg(long))]
    pub order: bool,
    /// Also write a proof, for `hardnut check`
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub certificate: Option<String>,
    /// Keep the team of this earlier --json answer, and only prove its bound again
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub prove: Option<String>,
    /// Add the problem to the JSON answer, in the form that is read as JSON input
    #[cfg_attr(feature = "clap", arg(long))]
    pub with_problem: bool,
    /// Cover the most weight that this much buys, at the least cost
    #[cfg_attr(feature = "clap", arg(long, value_name = "COST", help_heading = LIMITS))]
    #[serde(deserialize_with = "number_or_text")]
    pub budget: Option<String>,
    /// Cover the most weight that this many members can, at the least cost
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = LIMITS))]
    pub max_members: Option<u32>,
    /// At most N members for each value of a column, or for one value; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "N:COLUMN[=VALUE]", help_heading = LIMITS))]
    pub at_most: Vec<String>,
    /// At least N members for each value of a column, or for one value; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "N:COLUMN[=VALUE]", help_heading = LIMITS))]
    pub at_least: Vec<String>,
    /// Choose at most one of these; quote a name that holds a comma; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "A,B,...", help_heading = LIMITS))]
    pub apart: Vec<String>,
    /// Choose all of these or none; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "A,B,...", help_heading = LIMITS))]
    pub together: Vec<String>,
    /// Only the rows with this value are candidates; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN=VALUE", help_heading = LIMITS))]
    pub r#where: Vec<String>,
    /// A member counts towards at most K skills, and the answer says which
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", help_heading = LIMITS))]
    pub max_skills: Option<u32>,
    /// A candidate, such as a shift pattern, may be chosen any number of times
    #[cfg_attr(feature = "clap", arg(long, help_heading = LIMITS))]
    pub reuse: bool,
    /// A candidate may be chosen as many times as this column says
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N", help_heading = LIMITS))]
    pub copies_column: Option<String>,
    /// Cells are distances, and one of at most D covers; with lat,lon, write 5km or 800m
    #[cfg_attr(feature = "clap", arg(long, value_name = "D", help_heading = SITES_AND_TESTS))]
    #[serde(deserialize_with = "number_or_text")]
    pub within: Option<String>,
    /// A table of the points to cover; it and the sites have columns x,y or lat,lon
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = SITES_AND_TESTS))]
    pub points: Option<String>,
    /// The sheet of the workbook that --points names
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N", help_heading = SITES_AND_TESTS))]
    pub points_sheet: Option<String>,
    /// Also draw the sites and those points as SVG
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", help_heading = SITES_AND_TESTS))]
    pub map: Option<String>,
    /// Cover the arcs of a test suite, not only its lines
    #[cfg_attr(feature = "clap", arg(long, help_heading = SITES_AND_TESTS))]
    pub branches: bool,
    /// Cover only the lines or arcs that this unified diff touches
    #[cfg_attr(feature = "clap", arg(long, value_name = "PATCH", help_heading = SITES_AND_TESTS))]
    pub diff: Option<String>,
    /// list, matrix, pairs, json, sets, coverage, lcov, mutation, orlib, rail, hgr, gr or headmaster
    /// [default: found from the content]
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT", help_heading = READING))]
    pub input_format: Option<InputFormat>,
    /// The sheet of a workbook, by name or number
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N", help_heading = READING))]
    pub sheet: Option<String>,
    /// The sheet of the workbook that --needs names
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N", help_heading = READING))]
    pub needs_sheet: Option<String>,
    /// The sheet of the workbook that --costs names
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N", help_heading = READING))]
    pub costs_sheet: Option<String>,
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
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N", help_heading = READING))]
    pub name_column: Option<String>,
    /// The column of costs
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N", help_heading = READING))]
    pub cost_column: Option<String>,
    /// The column that marks who is hired already
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N", help_heading = READING))]
    pub hired_column: Option<String>,
    /// The column whose cells name the skills
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N", help_heading = READING))]
    pub skills_column: Option<String>,
    /// Leave out this column; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N", help_heading = READING))]
    pub ignore_column: Vec<String>,
    /// Leave out the row with this name, or on this line; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N", help_heading = READING))]
    pub ignore_row: Vec<String>,
}

#[cfg(feature = "clap")]
const LIMITS: &str = "Budgets and rules";
#[cfg(feature = "clap")]
const SITES_AND_TESTS: &str = "Sites and tests";
#[cfg(feature = "clap")]
const READING: &str = "Reading the input";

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

struct Attachments {
    proof_file: Option<Attachment>,
    plot_file: Option<Attachment>,
    map_file: Option<Attachment>,
}

impl Request for Cover {
    type Answer = Staffing;

    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Names, Format::Csv];

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Staffing, Error> {
        let files = &Metered::new(files, budget);
        let settings = self.settings()?;
        let attachments = Attachments {
            proof_file: Attachment::certificate(self.certificate.as_deref(), files)?,
            plot_file: Attachment::plot(self.plot.as_deref(), files)?,
            map_file: Attachment::map(self.map.as_deref(), files)?,
        };
        let problem =
            NamedInstance::read(&self.files, files, &settings, budget).map_err(Error::from);
        match problem.and_then(|it| self.staff(it, attachments, files, budget)) {
            Err(Error::Stopped(stop)) => Ok(Staffing::unread(stop)),
            outcome => outcome,
        }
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

    fn staff(
        &self,
        mut problem: NamedInstance,
        Attachments { proof_file, plot_file, map_file }: Attachments,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<Staffing, Error> {
        let extras = Extras {
            alternatives: self.alternatives,
            curve: self.wants_curve(),
            what_if: self.what_if,
            order: self.order,
            proof: proof_file.is_some(),
            why_not: problem.find_candidates(&self.why_not)?,
        };
        let mut lease = Lease::empty(budget);
        let mut document = None;
        if self.with_problem {
            lease.grow(problem.bytes_of_its_document())?;
            document = Some(problem.document());
        }
        // It is better to refuse now than to lose the team. The search gives its memory back first.
        let certificate_bytes = proof_file.as_ref().map_or(0, |_| problem.bytes_in_a_certificate());
        budget.check_memory(problem.bytes_of_an_answer() + certificate_bytes)?;
        let lowered = if self.partial { problem.lower_needs() } else { Vec::new() };
        let read = |name: &String| problem.read_answer(files.open(name)?, budget);
        let claimed = self.prove.as_ref().map(read).transpose()?;
        let earlier = claimed.map(|claimed| claimed.map_or(Earlier::NoTeam, Earlier::Team));

        let inquiry = Inquiry { problem: &problem, extras: &extras, lowered: &lowered, earlier };
        let Findings { mut answer, outcome, chart, unsaved: _unsaved } = inquiry.run(budget)?;
        answer.problem = document;
        if let Some((file, sites)) = map_file.zip(problem.map()) {
            let map = Map::new(sites, &problem, &answer);
            answer.note_unwritten(file.draw(answer.stop, |out| map.write(out))?);
        }
        if let Some((file, proof)) = proof_file.zip(problem.into_certificate(outcome)) {
            answer.note_unwritten(file.write(|out| proof.write(out))?);
        }
        let unwritten = match (plot_file, chart) {
            (Some(file), Some(chart)) => file.draw(answer.stop, |out| chart.write(out))?,
            (file, _) => file.zip(answer.stop).map(|(file, stop)| file.give_up(stop)),
        };
        answer.note_unwritten(unwritten);
        Ok(answer)
    }

    fn wants_curve(&self) -> bool {
        self.curve || self.plot.is_some()
    }

    pub(super) fn settings(&self) -> Result<Settings, Error> {
        if self.files.is_empty() {
            return Err(Error::invalid("name the file that holds the problem"));
        }
        let delimiter = self.delimiter.as_deref().map(str::parse::<table::Delimiter>).transpose();
        let flags = self.clone();
        let mut settings = Settings::default();
        settings.format = flags.input_format;
        settings.encoding = flags.encoding;
        settings.delimiter = delimiter.map_err(|it| Error::invalid(it).blaming("delimiter"))?;
        settings.decimal_mark = flags.decimal_mark.map(|mark| match mark {
            DecimalMark::Point => table::DecimalMark::Point,
            DecimalMark::Comma => table::DecimalMark::Comma,
        });
        settings.sheet = flags.sheet;
        settings.people_in = flags.people_in;
        settings.name_column = flags.name_column;
        settings.cost_column = flags.cost_column;
        settings.hired_column = flags.hired_column;
        settings.skills_column = flags.skills_column;
        settings.ignored_columns = flags.ignore_column;
        settings.ignored_rows = flags.ignore_row;
        settings.min_level = flags.level_name.0.or(flags.min_level.map(|level| level.to_string()));
        settings.levels = flags.levels;
        settings.skills = flags.skill;
        settings.need = flags.need;
        settings.needs = flags.needs;
        settings.needs_sheet = flags.needs_sheet;
        settings.costs = flags.costs.into_iter().chain(flags.more_costs.0).collect();
        settings.costs_sheet = flags.costs_sheet;
        settings.required = flags.require;
        settings.excluded = flags.exclude;
        settings.budget = flags.budget;
        settings.max_members = flags.max_members;
        settings.max_skills = flags.max_skills;
        settings.at_most = flags.at_most;
        settings.at_least = flags.at_least;
        settings.apart = flags.apart;
        settings.together = flags.together;
        settings.conditions = flags.r#where;
        settings.curve = self.wants_curve();
        settings.reuse = flags.reuse;
        settings.copies_column = flags.copies_column;
        settings.within = flags.within;
        settings.points = flags.points;
        settings.points_sheet = flags.points_sheet;
        settings.map = flags.map.is_some();
        settings.branches = flags.branches;
        settings.diff = flags.diff;
        Ok(settings)
    }
}

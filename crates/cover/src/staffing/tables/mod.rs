//! Tables that people made: lists, pairs and matrices, sites, and tables of needs and costs.
//!
//! Whatever could change the answer is either understood, or an error that says what would work.
//! Whatever is left out is named in a note.

mod amounts;
mod columns;
mod fields;
mod grid;
mod items;
mod levels;
mod list;
mod marks;
mod matrix;
mod orientation;
mod people;
mod ratings;
mod reading;
mod side;
mod sites;
mod skill_names;
mod words;

use hardnut_budget::Budget;
use hardnut_input::table::Options;
use hardnut_input::{Error, Files, Setting, Source, message};

pub(super) use levels::Levels;
pub(super) use side::{CostTable, Need, Needs, read_needs};
pub use sites::{SiteMap, Spot};

use super::named_instance::Pending;
use super::names::{Matching, Names, up_to};
use super::roster::Roster;
use super::{Axis, Column, InputFormat, NamedInstance, Settings, Vocabulary};
use fields::Fields;
use grid::Grid;
use words::Meaning;

/// Enough for a person to spot the column that is in the wrong list.
const MOST_NAMES_IN_A_NOTE: usize = 30;

/// What the user said beside a table, which may show how it is to be read.
pub(super) struct Hints<'a> {
    pub(super) settings: &'a Settings,
    /// Those that [`Settings::skills`] and the table of needs name.
    pub(super) skills: Names,
    /// Those who are required or excluded, and those in the tables of costs.
    pub(super) people: Names,
    /// Those that rules, conditions and [`Settings::copies_column`] name, by heading or by number.
    pub(super) columns: Vec<&'a str>,
    pub(super) levels: &'a Levels,
    /// The name by which the table was opened.
    pub(super) input: &'a str,
    /// Where [`Settings::points`] is found.
    pub(super) files: &'a dyn Files,
}

/// A table whose fields are known, and what the user said about it.
struct Reader<'a> {
    grid: Grid,
    fields: Fields,
    settings: &'a Settings,
    /// Those that [`Settings::skills`] and the table of needs name.
    named_skills: &'a Names,
    /// Those of [`Hints::columns`].
    named_columns: &'a [&'a str],
    levels: &'a Levels,
    matching: Matching,
    vocabulary: Vocabulary,
    roster: Roster,
    columns: Vec<Column>,
    pending: Pending,
}

pub(super) fn read(
    source: Source,
    hints: &Hints<'_>,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let settings = hints.settings;
    let mut options = Options::default();
    options.sheet.clone_from(&settings.sheet);
    options.delimiter = settings.delimiter;
    options.headings = words::usual_headings().chain(settings.name_column.clone()).collect();
    if settings.within.is_some() {
        options.headings.extend(sites::usual_headings());
    }
    let mut grid = Grid::load(source, options, settings, budget)?;
    grid.leave_out(settings)?;
    if let Some(within) = &settings.within {
        return sites::read(grid, within, hints, budget);
    }
    let axis = orientation::stated(&grid, hints);
    if axis == Some(Axis::Columns) {
        orientation::turn(&mut grid);
    }
    let mut fields = Fields::find(&grid, hints, axis.is_none())?;
    grid.notes.extend(fields.note.take());
    let has_tests = words::names_tests(grid.heading(fields.name));
    let (matching, vocabulary) = if has_tests {
        (Matching::Exact, Vocabulary::selection("test", "line"))
    } else {
        (Matching::Loose, Vocabulary::PEOPLE)
    };
    let mut reader = Reader::new(grid, fields, hints, matching, vocabulary, budget);
    let shape = match reader.shape()? {
        InputFormat::Matrix => reader.read_matrix()?,
        shape => reader.read_list(shape == InputFormat::Pairs)?,
    };
    reader.finish(shape)
}

impl<'a> Reader<'a> {
    fn new(
        grid: Grid,
        fields: Fields,
        hints: &'a Hints<'a>,
        matching: Matching,
        vocabulary: Vocabulary,
        budget: &Budget,
    ) -> Self {
        Self {
            roster: Roster::new(grid.file(), matching, budget),
            grid,
            fields,
            settings: hints.settings,
            named_skills: &hints.skills,
            named_columns: &hints.columns,
            levels: hints.levels,
            matching,
            vocabulary,
            columns: Vec::new(),
            pending: Pending::default(),
        }
    }

    fn of_sites(grid: Grid, fields: Fields, hints: &'a Hints<'a>, budget: &Budget) -> Self {
        let vocabulary = Vocabulary::selection("site", "point");
        Self::new(grid, fields, hints, Matching::Loose, vocabulary, budget)
    }

    fn shape(&self) -> Result<InputFormat, Error> {
        Ok(match (self.settings.format, self.fields.skills.is_empty()) {
            (Some(InputFormat::Matrix), _) | (None, true) => InputFormat::Matrix,
            (Some(_), true) => {
                let cause = message!(
                    "no column is headed \"skills\"; add a header, or use ",
                    Setting::named("skills_column")
                );
                return Err(self.grid.invalid_header(cause));
            }
            (Some(shape), false) => shape,
            (None, false) if self.has_pairs() => InputFormat::Pairs,
            (None, false) => InputFormat::List,
        })
    }

    /// Under "skills", a repeated name is a mistake. Under "skill", it is the next pair.
    fn has_pairs(&self) -> bool {
        let [field] = self.fields.skills[..] else { return false };
        let mut seen = Names::new(self.matching);
        let names =
            self.grid.records().filter_map(|record| self.fields.name_of(&self.grid, record).ok());
        let mut names = names.filter(|name| !name.is_empty());
        words::meaning(self.grid.heading(field)) != Meaning::Skills
            && (self.fields.level.is_some() || names.any(|name| !seen.add(&name).1))
    }

    fn finish(mut self, shape: &str) -> Result<NamedInstance, Error> {
        let grid = &self.grid;
        let fields = &self.fields;
        let source = |what: &str, field: Option<usize>| {
            field.map(|field| format!(", {what} from {}", grid.title(field)))
        };
        let sources = [
            source("names", Some(fields.name))
                .filter(|_| fields.has_names)
                .or(Some(", each named by its line".to_owned())),
            source("surnames", fields.surname),
            source("skills", fields.skills.first().copied().filter(|_| fields.are_skills_unheaded)),
            source("costs", fields.cost),
            source("who is hired", fields.hired),
            source("who is excluded", fields.excluded),
            source("levels", fields.level),
            source("copies", fields.copies),
        ];
        let groups = fields.groups.iter().filter(|&&field| Some(field) != fields.copies);
        let groups = groups.map(|&field| {
            let is_skill = self.named_skills.find(grid.heading(field)).is_some();
            let is_in_matrix = fields.skills.is_empty() && self.settings.points.is_none();
            let remark = if is_in_matrix && !is_skill { " (no skill)" } else { "" };
            format!(", groups from {}{remark}", grid.title(field))
        });
        let sources: String = sources.into_iter().flatten().chain(groups).collect();
        let count = self.roster.candidate_names().len();
        let skills =
            up_to(MOST_NAMES_IN_A_NOTE, self.roster.skill_names().iter().map(String::as_str));
        let contents = match self.settings.within {
            Some(_) => format!("sites: {count}, points: {skills}"),
            None => format!("candidates: {count}, skills: {skills}"),
        };
        let mut notes = vec![message!("read {shape}{sources}; {contents}")];
        notes.append(&mut self.grid.notes);
        self.roster.notes.splice(0..0, notes);
        let mut problem = self.roster.finish()?;
        let unread = self.fields.others.iter().map(|&field| self.grid.heading(field).to_owned());
        problem.unread_skills = unread.collect();
        problem.vocabulary = self.vocabulary;
        problem.columns = self.columns;
        problem.pending = self.pending;
        Ok(problem)
    }

    fn note_left_out(&mut self, fields: &[usize]) {
        if !fields.is_empty() {
            let headings = self.grid.titles(MOST_NAMES_IN_A_NOTE, fields);
            self.roster.notes.push(message!("left out, as no skill or cost: {headings}"));
        }
    }
}

//! Whether a matrix has its people in rows or in columns.

use hardnut_input::{message, quoted};

use super::Hints;
use super::grid::Grid;
use super::levels::Levels;
use super::marks::Mark;
use super::reading::{Cue, is_number};
use super::words::{Meaning, describes, is_target, meaning};
use crate::staffing::names::{Names, folded};
use crate::staffing::{Axis, InputFormat, Settings};

/// Where the people are, if a setting, the corner, the costs or the names that the user gave tell.
pub(super) fn stated(grid: &Grid, hints: &Hints<'_>) -> Option<Axis> {
    let settings = hints.settings;
    let sides = Sides { grid, labels: label_field(grid) };
    let is_list = matches!(settings.format, Some(InputFormat::List | InputFormat::Pairs));
    match meaning(grid.heading(sides.labels)) {
        _ if settings.people_in.is_some() => settings.people_in,
        _ if is_list || settings.skills_column.is_some() || sides.heads_people() => {
            Some(Axis::Rows)
        }
        _ if sides.has_row_of_costs(settings) => Some(Axis::Columns),
        Meaning::Skill | Meaning::Skills if sides.has_people_on_top(hints.levels) => {
            Some(Axis::Columns)
        }
        Meaning::Skill | Meaning::Skills => Some(Axis::Rows),
        _ => {
            let is_only_on_top = |names: &Names| sides.is_on_top(names) && !sides.is_at_left(names);
            let is_only_at_left =
                |names: &Names| sides.is_at_left(names) && !sides.is_on_top(names);
            let columns = Names::typed(hints.columns.iter().copied());
            // A column may be named by its number, and so may a candidate.
            let has_row_of_groups = is_only_at_left(&columns)
                && Cue::of(grid.heading(sides.labels)) != Cue::Name
                && hints.columns.iter().any(|name| grid.field_named(name).is_err())
                && !hints.columns.iter().any(|name| grid.is_ignored(name));
            if is_only_on_top(&hints.people) || is_only_at_left(&hints.skills) || has_row_of_groups
            {
                Some(Axis::Columns)
            } else {
                let is_shown = is_only_at_left(&hints.people) || is_only_on_top(&hints.skills);
                is_shown.then_some(Axis::Rows)
            }
        }
    }
}

/// Makes the columns the records, without those that describe the skills.
pub(super) fn turn(grid: &mut Grid) {
    for field in grid.fields().rev() {
        let heading = grid.heading(field);
        if describes(heading) && field != label_field(grid) {
            grid.notes.push(message!("left out, as no person: ", quoted(heading)));
            grid.remove_field(field);
        }
    }
    grid.turn(label_field(grid));
}

/// The field that would hold the skills' names.
fn label_field(grid: &Grid) -> usize {
    let is_label = |field| matches!(meaning(grid.heading(field)), Meaning::Skill | Meaning::Skills);
    grid.fields().find(|&field| is_label(field)).unwrap_or(0)
}

/// The headings along the top of a grid, and the labels down its left.
struct Sides<'a> {
    grid: &'a Grid,
    labels: usize,
}

impl Sides<'_> {
    fn others(&self) -> impl Iterator<Item = usize> {
        self.grid.fields().filter(|&field| field != self.labels)
    }

    fn heads_people(&self) -> bool {
        self.others().map(|field| self.grid.heading(field)).any(|heading| {
            matches!(meaning(heading), Meaning::Name | Meaning::Cost)
                || matches!(Cue::of(heading), Cue::Name | Cue::IdOfPerson)
        })
    }

    /// Someone may be called Price, so the row must also hold numbers.
    fn has_row_of_costs(&self, settings: &Settings) -> bool {
        let grid = self.grid;
        let named = settings.cost_column.as_deref().map(folded);
        grid.records().any(|record| {
            let label = grid.text(record, self.labels);
            let mut cells = self.others().map(|field| grid.text(record, field));
            match meaning(label) {
                Meaning::Hired => !is_target(label),
                Meaning::Cost => cells.any(is_number),
                _ => named.as_ref().is_some_and(|named| *named == folded(label)),
            }
        })
    }

    /// As against a list, which has a column of names beside its skills, under whatever heading.
    fn has_people_on_top(&self, levels: &Levels) -> bool {
        let holds_marks = |field| {
            let is_mark = |text| Mark::of(text) != Mark::Meaningless || levels.suggests_level(text);
            let mut values = self.grid.values(field).peekable();
            values.peek().is_none() || values.any(is_mark)
        };
        let mut people =
            self.others().filter(|&field| !describes(self.grid.heading(field))).peekable();
        people.peek().is_some() && people.all(|field| field > self.labels && holds_marks(field))
    }

    fn is_on_top(&self, names: &Names) -> bool {
        self.others().any(|field| names.find(self.grid.heading(field)).is_some())
    }

    fn is_at_left(&self, names: &Names) -> bool {
        !names.spellings().is_empty()
            && self.grid.values(self.labels).any(|label| names.find(label).is_some())
    }
}

//! Whether a matrix has its people in rows or in columns.

use hardnut_input::quoted;

use super::grid::Grid;
use super::levels::Levels;
use super::marks::Mark;
use super::words::{Meaning, is_target, meaning};
use crate::staffing::names::{Matching, Names, folded};
use crate::staffing::{Axis, InputFormat, Settings};

/// A long list need not be searched to its end for a row of costs.
const MAX_ROWS_SEARCHED: usize = 10_000;

/// People are in rows unless the corner, a row of costs or the names that the user gave say not.
pub(super) fn find(
    grid: &Grid,
    settings: &Settings,
    named_skills: &Names,
    levels: &Levels,
) -> Axis {
    if let Some(axis) = settings.people_in {
        return axis;
    }
    let sides = Sides { grid, labels: label_field(grid) };
    let is_list = matches!(settings.format, Some(InputFormat::List | InputFormat::Pairs));
    let is_turned = match meaning(grid.heading(sides.labels)) {
        _ if is_list || settings.skills_column.is_some() || sides.heads_people() => false,
        _ if sides.has_row_of_costs(settings) => true,
        Meaning::Skill | Meaning::Skills => sides.has_people_on_top(levels),
        _ => {
            let people = [&settings.required[..], &settings.excluded].concat();
            let people = Names::of(&people, Matching::Loose);
            (sides.is_on_top(&people) && !sides.is_at_left(&people))
                || (sides.is_at_left(named_skills) && !sides.is_on_top(named_skills))
        }
    };
    if is_turned { Axis::Columns } else { Axis::Rows }
}

/// Makes the columns the records, without those that describe the skills.
pub(super) fn turn(grid: &mut Grid) {
    for field in grid.fields().rev() {
        let heading = grid.heading(field);
        if describes(heading) && field != label_field(grid) {
            grid.notes.push(format!("left out, as no person: {}", quoted(heading)));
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

fn describes(heading: &str) -> bool {
    matches!(meaning(heading), Meaning::Remark | Meaning::Fact)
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
        let mut meanings = self.others().map(|field| meaning(self.grid.heading(field)));
        meanings.any(|meaning| matches!(meaning, Meaning::Name | Meaning::Cost))
    }

    /// Someone may be called Price, so the row must also hold numbers.
    fn has_row_of_costs(&self, settings: &Settings) -> bool {
        let (grid, named) = (self.grid, settings.cost_column.as_deref().map(folded));
        grid.records().take(MAX_ROWS_SEARCHED).any(|record| {
            let label = grid.text(record, self.labels);
            let mut cells = self.others().map(|field| grid.text(record, field));
            match meaning(label) {
                Meaning::Hired => !is_target(label),
                Meaning::Cost => cells.any(|text| text.contains(|c: char| c.is_ascii_digit())),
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
        self.grid.values(self.labels).any(|label| names.find(label).is_some())
    }
}

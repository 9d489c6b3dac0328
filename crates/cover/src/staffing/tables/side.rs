//! Tables of needs and of costs, beside the problem: a name and a number in each row.

use hardnut_budget::Budget;
use hardnut_input::table::Options;
use hardnut_input::{Error, Source, printable, quoted};

use super::amounts::{self, Amounts};
use super::grid::Grid;
use super::words::{Meaning, is_total, meaning};
use crate::staffing::names::{Matching, Names, some_of};
use crate::staffing::{Problem, Settings};

/// What the two fields of a table may be headed.
struct Kind {
    names: &'static [Meaning],
    numbers: &'static [Meaning],
    header: &'static str,
}

const NEEDS: Kind = Kind {
    names: &[Meaning::Skill, Meaning::Skills, Meaning::Name],
    numbers: &[Meaning::Need, Meaning::Hired, Meaning::Total],
    header: "skill,need",
};
const COSTS: Kind =
    Kind { names: &[Meaning::Name], numbers: &[Meaning::Cost], header: "name,cost" };

struct Side {
    grid: Grid,
    name: usize,
    number: usize,
    /// 0 if the table has no header.
    first_record: usize,
}

/// Each skill of the table, with its need.
pub(in crate::staffing) fn read_needs(
    source: Source,
    settings: &Settings,
    budget: &Budget,
    notes: &mut Vec<String>,
) -> Result<Vec<(String, u32)>, Error> {
    let side = Side::load(source, &NEEDS, settings.needs_sheet.clone(), settings, budget)?;
    notes.extend(side.notes());
    let entry = |(record, name): (usize, &str)| {
        if is_total(name) {
            let cause = format!("{} is a summary, not a skill; remove the row", quoted(name));
            return Err(side.grid.invalid(record, side.name, cause));
        }
        Ok((name.to_owned(), amounts::need(&side.grid, record, side.number)?))
    };
    side.entries(Matching::Loose)?.into_iter().map(entry).collect()
}

/// Gives the candidates of `problem` the costs in the table.
pub(in crate::staffing) fn apply_costs(
    source: Source,
    problem: &mut Problem,
    settings: &Settings,
    budget: &Budget,
) -> Result<(), Error> {
    let side = Side::load(source, &COSTS, settings.costs_sheet.clone(), settings, budget)?;
    let candidates = Names::of(&problem.labels.candidates, problem.matching);
    let mut amounts = Amounts::new(&side.grid, side.number, settings.decimal_mark);
    let (mut costs, mut strangers) = (vec![None; problem.labels.candidates.len()], Vec::new());
    for (record, name) in side.entries(problem.matching)? {
        let Some(candidate) = candidates.find(name) else {
            strangers.push(name);
            continue;
        };
        let blank =
            || side.grid.invalid(record, side.number, "the cost is blank; write 0 for none");
        costs[candidate as usize] = Some(amounts.cost(&side.grid, record)?.ok_or_else(blank)?);
    }
    problem.notes.extend(side.notes().chain(amounts.note));
    if !strangers.is_empty() {
        problem
            .notes
            .push(format!("these have a cost but are no candidates: {}", some_of(strangers)));
    }
    problem.set_costs(&costs, side.grid.file())
}

impl Side {
    fn load(
        source: Source,
        kind: &Kind,
        sheet: Option<String>,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut options = Options::default();
        (options.sheet, options.spaces) = (sheet, true);
        let grid = Grid::load(source, options, settings, budget)?;
        let headed = |meanings: &[Meaning]| {
            let with = |wanted| grid.fields().find(|&field| meaning(grid.heading(field)) == wanted);
            meanings.iter().copied().find_map(with)
        };
        let has_digit = |field| grid.heading(field).contains(|c: char| c.is_ascii_digit());
        let (name, number, first_record) =
            match (headed(kind.names), headed(kind.numbers), grid.fields().len()) {
                (Some(name), Some(number), _) => (name, number, 1),
                (_, None, 2) if has_digit(1) => (0, 1, 0),
                (Some(name), None, 2) => (name, 1 - name, 1),
                (None, Some(number), 2) => (1 - number, number, 1),
                _ => {
                    return Err(
                        grid.invalid_header(format!("expected the header \"{}\"", kind.header))
                    );
                }
            };
        Ok(Self { grid, name, number, first_record })
    }

    /// Each record with its name. No name may be blank or repeated.
    fn entries(&self, matching: Matching) -> Result<Vec<(usize, &str)>, Error> {
        let (grid, mut seen) = (&self.grid, Names::new(matching));
        let entry = |record| {
            grid.check_budget()?;
            let name = grid.checked(record, self.name)?;
            let cause = match seen.add(name) {
                _ if name.is_empty() => "the name is blank".to_owned(),
                (_, true) => return Ok((record, name)),
                (earlier, false) => {
                    let place = grid.whereabouts(self.first_record + earlier as usize);
                    format!("{} is on {place} too; keep one", quoted(name))
                }
            };
            Err(grid.invalid(record, self.name, cause))
        };
        (self.first_record..grid.records().end).map(entry).collect()
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        self.grid.notes.iter().map(|note| format!("{}: {note}", printable(self.grid.file())))
    }
}

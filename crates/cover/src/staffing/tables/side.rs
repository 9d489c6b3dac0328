//! Tables of needs and of costs, beside the problem: a name and a number in each row.

use hardnut_budget::Budget;
use hardnut_input::table::{Number, Options};
use hardnut_input::{Error, Message, Setting, Source, message, printable, quoted};

use super::MOST_NAMES_IN_A_NOTE;
use super::amounts::{self, Amounts};
use super::grid::Grid;
use super::levels::Levels;
use super::words::{Meaning, is_least_level, is_total, is_weight, meaning};
use crate::Role;
use crate::staffing::names::{Matching, Names, some_of};
use crate::staffing::spelling::Nearest;
use crate::staffing::{NamedInstance, Settings};

/// What the fields of a table may be headed.
struct Kind {
    names: &'static [Meaning],
    numbers: &'static [Meaning],
    /// Whether it may give least levels and weights too.
    is_of_skills: bool,
    /// What its numbers are.
    what: &'static str,
    header: &'static str,
    /// The setting that chooses its sheet.
    sheet_setting: &'static str,
}

const NEEDS: Kind = Kind {
    names: &[Meaning::Skill, Meaning::Skills, Meaning::Name],
    numbers: &[Meaning::Need, Meaning::Hired, Meaning::Total],
    is_of_skills: true,
    what: "needs",
    header: "skill,need",
    sheet_setting: "needs_sheet",
};
const COSTS: Kind = Kind {
    names: &[Meaning::Name],
    numbers: &[Meaning::Cost],
    is_of_skills: false,
    what: "costs",
    header: "name,cost",
    sheet_setting: "costs_sheet",
};

struct Side {
    grid: Grid,
    name: usize,
    /// Only a table of levels or of weights may do without.
    number: Option<usize>,
    level: Option<usize>,
    weight: Option<usize>,
    /// 0 if the table has no header.
    first_record: usize,
}

/// A row of the table of needs.
pub(in crate::staffing) struct Need {
    pub(in crate::staffing) skill: String,
    /// `None` if the table gives only levels or weights.
    pub(in crate::staffing) holders: Option<u32>,
    pub(in crate::staffing) weight: Option<Number>,
}

/// The table of needs.
#[derive(Default)]
pub(in crate::staffing) struct Needs {
    pub(in crate::staffing) rows: Vec<Need>,
    /// What is wrong with its weights, which matters only if they count. A problem's own file,
    /// which is read later, may have a budget.
    pub(in crate::staffing) weight_fault: Option<Error>,
}

/// Each skill of the table, with its need. Any least levels go into `levels`.
pub(in crate::staffing) fn read_needs(
    source: Source,
    settings: &Settings,
    levels: &mut Levels,
    budget: &Budget,
    notes: &mut Vec<Message>,
) -> Result<Needs, Error> {
    let side = Side::load(source, &NEEDS, settings.needs_sheet.clone(), settings, budget)?;
    let grid = &side.grid;
    notes.extend(side.notes());
    let mut needs = Needs::default();
    if let Some(field) = side.number.filter(|&field| is_weight(grid.heading(field))) {
        let settings = Message::join(["budget", "max_members"].map(Setting::named), " or ");
        let advice =
            message!("add a column \"need\", or repeat the problem's limit with ", settings);
        let cause = message!(grid.title(field), " may hold weights or needs; ", advice);
        needs.weight_fault = Some(grid.invalid(0, field, cause));
    }
    let mut weights = Amounts::new(grid, side.weight.as_slice(), settings.decimal_mark);
    for (record, skill) in side.entries(Matching::Loose)? {
        if is_total(skill) {
            let cause = format!("{} is a summary, not a skill; remove the row", quoted(skill));
            return Err(grid.invalid(record, side.name, cause));
        }
        if let Some(field) = side.level
            && let text = grid.checked(record, field)?
            && !matches!(text, "" | "-")
        {
            let least = levels.parse_least(text, quoted(text));
            levels.set_least(skill, least.map_err(|cause| grid.invalid(record, field, cause))?);
        }
        let holders = side.number.map(|field| amounts::need(grid, record, field)).transpose()?;
        let weight = side.weight.map(|field| weights.amount("weight", grid, record, field));
        let weight = match weight {
            // A blank is given too, and so overrides the weight in the problem's own file.
            Some(Ok(weight)) => weight.or(Some(Number::new(1, 0))),
            Some(Err(fault)) => {
                needs.weight_fault.get_or_insert(fault);
                None
            }
            None => None,
        };
        needs.rows.push(Need { skill: skill.to_owned(), holders, weight });
    }
    notes.extend(weights.note);
    Ok(needs)
}

/// A table `name,cost`.
pub(in crate::staffing) struct CostTable(Side);

impl CostTable {
    pub(in crate::staffing) fn load(
        source: Source,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Self, Error> {
        Side::load(source, &COSTS, settings.costs_sheet.clone(), settings, budget).map(Self)
    }

    pub(in crate::staffing) fn file(&self) -> &str {
        self.0.grid.file()
    }

    pub(in crate::staffing) fn names(&self) -> impl Iterator<Item = &str> {
        let Side { ref grid, name, first_record, .. } = self.0;
        (first_record..grid.records().end).map(move |record| grid.text(record, name))
    }

    /// The cost that it gives each candidate of `problem`, if any.
    pub(in crate::staffing) fn costs(
        &self,
        problem: &mut NamedInstance,
        settings: &Settings,
    ) -> Result<Vec<Option<Number>>, Error> {
        let Self(side) = self;
        let field = side.number.expect("a table without levels has numbers");
        let candidates = Names::of(&problem.labels.candidates, problem.matching);
        let mut amounts = Amounts::new(&side.grid, &[field], settings.decimal_mark);
        let mut costs = vec![None; problem.labels.candidates.len()];
        let mut strangers = Vec::new();
        for (record, name) in side.entries(problem.matching)? {
            let Some(candidate) = candidates.find(name) else {
                strangers.push(name);
                continue;
            };
            let cost = amounts.amount("cost", &side.grid, record, field)?;
            let is_excused = !settings.conditions.is_empty()
                && problem.instance.role(candidate as usize) == Role::Excluded;
            if cost.is_none() && !is_excused {
                return Err(side.grid.invalid(
                    record,
                    field,
                    "the cost is blank; write 0 for none",
                ));
            }
            costs[candidate as usize] = cost;
        }
        problem.pending.cost_style = amounts.style(&side.grid, field);
        problem.notes.extend(side.notes().chain(amounts.note));
        if let Some(first) = strangers.first() {
            let names = problem.labels.candidates.iter().map(String::as_str);
            let question = Nearest::find(first, names).question();
            let question = question.map(|it| format!("; for the first, {it}")).unwrap_or_default();
            let strangers = some_of(strangers);
            problem
                .notes
                .push(message!("these have a cost but are no candidates: {strangers}{question}"));
        }
        Ok(costs)
    }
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
        options.sheet = sheet;
        options.sheet_setting = Some(kind.sheet_setting);
        options.spaces = true;
        let grid = Grid::load(source, options, settings, budget)?;
        let level = if kind.is_of_skills { level_field(&grid)? } else { None };
        let weight = if kind.is_of_skills { weight_field(&grid, settings)? } else { None };
        let has_more = level.is_some() || weight.is_some();
        let is_free = |&field: &usize| ![level, weight].contains(&Some(field));
        let fields: Vec<usize> = grid.fields().filter(is_free).collect();
        let headed = |meanings: &[Meaning]| {
            let with =
                |wanted| fields.iter().copied().find(|&f| meaning(grid.heading(f)) == wanted);
            meanings.iter().copied().find_map(with)
        };
        let has_digit = |field| grid.heading(field).contains(|c: char| c.is_ascii_digit());
        let other = |field| fields.iter().copied().find(|&other| other != field);
        let (name, number, first_record) =
            match (headed(kind.names), headed(kind.numbers), &fields[..]) {
                (Some(name), Some(number), _) => (name, Some(number), 1),
                (_, None, &[name]) if has_more => (name, None, 1),
                (_, None, [_, _]) if !has_more && has_digit(1) => (0, Some(1), 0),
                (Some(name), None, [_, _]) => (name, other(name), 1),
                (None, Some(number), &[first, second]) => {
                    (if number == first { second } else { first }, Some(number), 1)
                }
                _ => {
                    let cause = format!("expected the header \"{}\"", kind.header);
                    return Err(grid.invalid_header(cause));
                }
            };
        let mut side = Self { grid, name, number, level, weight, first_record };
        side.note_fields(kind);
        Ok(side)
    }

    /// Says which fields were read, unless they are the two that were expected.
    fn note_fields(&mut self, kind: &Kind) {
        let grid = &self.grid;
        let taken = [Some(self.name), self.number, self.level, self.weight];
        let others: Vec<usize> = grid.fields().filter(|&it| !taken.contains(&Some(it))).collect();
        let is_guess = |field| !kind.numbers.contains(&meaning(grid.heading(field)));
        let is_plain = others.is_empty() && self.level.is_none() && self.weight.is_none();
        if self.first_record == 0 || (is_plain && !self.number.is_some_and(is_guess)) {
            return;
        }
        let sources =
            [(kind.what, self.number), ("least levels", self.level), ("weights", self.weight)];
        let sources: Vec<String> = (sources.into_iter())
            .filter_map(|(what, field)| Some(format!("{what} from {}", grid.title(field?))))
            .collect();
        let mut note = format!("read {}", sources.join(", "));
        if !others.is_empty() {
            note += &format!("; left out {}", grid.titles(MOST_NAMES_IN_A_NOTE, &others));
        }
        self.grid.notes.push(note.into());
    }

    /// Each record with its name. No name may be blank or repeated.
    fn entries(&self, matching: Matching) -> Result<Vec<(usize, &str)>, Error> {
        let grid = &self.grid;
        let mut seen = Names::new(matching);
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

    fn notes(&self) -> impl Iterator<Item = Message> {
        self.grid.notes.iter().map(|note| message!(printable(self.grid.file()), ": ", note.clone()))
    }
}

/// The field of weights. Where none count, a table `skill,weight` is read as any with two columns.
fn weight_field(grid: &Grid, settings: &Settings) -> Result<Option<usize>, Error> {
    let is_number = |field| Number::parse(grid.heading(field), None).is_ok();
    let holds_needs = |field| NEEDS.numbers.contains(&meaning(grid.heading(field)));
    if grid.fields().any(is_number) {
        Ok(None)
    } else if settings.uses_weights() {
        grid.only_field(is_weight)
    } else {
        let has_needs = grid.fields().any(holds_needs) && grid.fields().len() > 2;
        Ok(grid.fields().find(|&field| has_needs && is_weight(grid.heading(field))))
    }
}

/// The field of least levels. A skill of a table without a header may be called "Level 2".
fn level_field(grid: &Grid) -> Result<Option<usize>, Error> {
    let is_number = |field| Number::parse(grid.heading(field), None).is_ok();
    if grid.fields().any(is_number) {
        return Ok(None);
    }
    let fields: Vec<usize> = grid.fields().filter(|&it| is_least_level(grid.heading(it))).collect();
    match fields[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        [_, second, ..] => {
            let cause = format!("{} may each be the least level", grid.titles(6, &fields));
            Err(grid.invalid(0, second, format!("{cause}; keep one")))
        }
    }
}

//! What is read from each row, whatever the format: which rows count, their id, and their group.

use super::hive::Keys;
use super::pattern::Pattern;
use super::sink::{Outcome, Sink};
use super::{Role, Scan};
use crate::Error;
use crate::ids::{BETWEEN_KEYS, Condition, Fault, Record, folded, is_like};
use crate::kernel::Line;
use crate::time::{BEFORE_TIME_OF_DAY, DatePart, Part};

/// The cells of one row, as a reader has them. A *slot* is a place in [`Selection::columns`].
pub(super) trait Cells {
    fn cell(&self, slot: usize) -> Result<&[u8], Box<Fault>>;

    /// Whether the row has no such cell at all, as a line of JSON may lack a key.
    fn lacks(&self, _slot: usize) -> bool {
        false
    }

    /// `None` if only the slots are at hand. The first column then stands in.
    fn first_filled(&self) -> Option<&[u8]> {
        None
    }
}

/// Finds columns by name: those of a table, the paths of JSON, or the groups of a pattern.
pub(super) trait Locate {
    fn position(&self, name: &str) -> Option<usize>;

    /// The error where `option` names a column that is not there.
    fn absence(&self, option: &'static str, name: &str) -> Error;
}

#[derive(Clone)]
enum Field {
    Slot(usize),
    /// A key in the path of the file.
    Constant(String),
}

/// Each thread has its own.
#[derive(Clone, Default)]
pub(super) struct Selection {
    /// The column of each slot, from 0. No column comes twice.
    pub columns: Vec<usize>,
    /// The header of the ids, which comes again where files have been joined.
    pub heading: Option<String>,
    /// It finds the ids within the cell.
    pub pattern: Option<Pattern>,
    /// Whether every row passes the conditions, for a sample of which none would.
    pub is_lenient: bool,
    id: Field,
    /// The time of day that belongs to the date in `id`.
    time: Option<Field>,
    label: Option<Field>,
    order: Option<Field>,
    keys: Vec<(Field, Option<DatePart>)>,
    conditions: Vec<(Field, Condition)>,
    /// Folded.
    ignored: Vec<String>,
    first_column: Option<Field>,
    skips_blank: bool,
    /// Room for a group, and for an id, that several cells make up.
    group: Vec<u8>,
    joined: Vec<u8>,
}

impl Default for Field {
    fn default() -> Self {
        Self::Constant(String::new())
    }
}

impl Field {
    #[inline(always)]
    fn of<'a>(&'a self, row: &'a impl Cells) -> Result<&'a [u8], Box<Fault>> {
        match self {
            Self::Slot(slot) => row.cell(*slot),
            Self::Constant(text) => Ok(text.as_bytes()),
        }
    }

    fn slot(&self) -> Option<usize> {
        if let Self::Slot(slot) = self { Some(*slot) } else { None }
    }
}

impl Selection {
    /// All that `scan` asks of a row but its id. A list of expected ids need not have the groups.
    pub(super) fn beside_id(
        table: &impl Locate,
        constants: &Keys,
        scan: &Scan<'_>,
    ) -> Result<Self, Error> {
        let recipe = &scan.recipe;
        let mut selection = Self {
            ignored: recipe.ignored_rows.iter().map(|text| folded(without_colon(text))).collect(),
            skips_blank: recipe.skip_blank,
            ..Self::default()
        };
        let mut find = |option: &'static str, name: &str| {
            selection.find(name, table, constants).ok_or_else(|| table.absence(option, name))
        };
        let mut keys = Vec::new();
        for key in recipe.keys() {
            let (part, name) = Part::within(key).filter(|_| table.position(key).is_none()).unzip();
            let part = part.map(|part| DatePart::new(part, recipe)).transpose()?;
            keys.push(find("by", name.unwrap_or(key)).map(|field| (field, part)));
        }
        let keys: Result<Vec<_>, Error> = keys.into_iter().collect();
        let time = recipe.time_column.as_ref().map(|name| find("time-column", name)).transpose();
        if scan.role == Role::Expected {
            return Ok(Self {
                keys: keys.unwrap_or_default(),
                time: time.ok().flatten(),
                ..selection
            });
        }
        let order = scan.reading.order_by.as_ref().map(|name| find("order-by", name)).transpose();
        let conditions = Condition::of(&recipe.conditions)?.into_iter();
        let conditions = conditions.map(|it| Ok((find("where", &it.column)?, it)));
        let conditions = conditions.collect::<Result<_, Error>>()?;
        Ok(Self { keys: keys?, time: time?, order: order?, conditions, ..selection })
    }

    fn find(&mut self, name: &str, table: &impl Locate, constants: &Keys) -> Option<Field> {
        match table.position(name) {
            Some(column) => Some(self.field(column)),
            None => constants.value_of(name).map(|value| Field::Constant(value.to_owned())),
        }
    }

    fn field(&mut self, column: usize) -> Field {
        Field::Slot(self.columns.iter().position(|&known| known == column).unwrap_or_else(|| {
            self.columns.push(column);
            self.columns.len() - 1
        }))
    }

    pub(super) fn set_id(&mut self, column: usize) {
        self.id = self.field(column);
    }

    pub(super) fn set_constant_id(&mut self, id: &str) {
        self.id = Field::Constant(id.to_owned());
    }

    pub(super) fn set_label(&mut self, column: usize) {
        self.label = Some(self.field(column));
    }

    /// For a reader whose rows have no [first filled cell](Cells::first_filled) at hand.
    pub(super) fn add_first_column(&mut self) {
        self.first_column = (!self.ignored.is_empty()).then(|| self.field(0));
    }

    pub(super) fn id_slot(&self) -> Option<usize> {
        self.id.slot()
    }

    pub(super) fn time_column(&self) -> Option<usize> {
        Some(self.columns[self.time.as_ref()?.slot()?])
    }

    /// Each part of a date among the keys, with its column.
    pub(super) fn date_parts(&mut self) -> impl Iterator<Item = (usize, &mut DatePart)> {
        let columns = &self.columns;
        self.keys
            .iter_mut()
            .filter_map(|(field, part)| Some((columns[field.slot()?], part.as_mut()?)))
    }

    /// Whether each cell of one column is an id, and all are of one group.
    pub(super) fn is_plain(&self) -> bool {
        self.columns.len() == 1
            && self.id_slot().is_some()
            && self.keys.iter().all(|(field, _)| field.slot().is_none())
            && self.conditions.is_empty()
            && self.ignored.is_empty()
            && self.pattern.is_none()
            && self.time.is_none()
    }

    /// The same, where also a row without the id is only passed over.
    pub(super) fn is_plain_if_lacking(&self) -> bool {
        self.is_plain() && !self.skips_blank
    }

    #[inline]
    pub(super) fn is_heading(&self, cell: &[u8]) -> bool {
        self.heading.as_ref().is_some_and(|heading| heading.as_bytes() == cell)
    }

    #[inline(always)]
    pub(super) fn ignores(&self, row: &impl Cells) -> bool {
        !self.ignored.is_empty() && {
            let first = self.first_cell(row).trim_ascii_end();
            let first = first.strip_suffix(b":").unwrap_or(first);
            self.ignored.iter().any(|text| is_like(first, text))
        }
    }

    fn first_cell<'a>(&'a self, row: &'a impl Cells) -> &'a [u8] {
        let stand_in = || self.first_column.as_ref()?.of(row).ok();
        row.first_filled().or_else(stand_in).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn admits(&self, row: &impl Cells) -> Result<bool, Box<Fault>> {
        for (field, condition) in &self.conditions {
            if !condition.holds_for(field.of(row)?) {
                return Ok(self.is_lenient);
            }
        }
        Ok(true)
    }

    /// Hands the ids of `row` to `sink`.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        row: &impl Cells,
        sink: &mut impl Sink,
    ) -> Result<Outcome, Box<Fault>> {
        if self.ignores(row) {
            return Ok(Outcome::Ignored);
        }
        self.offer_cells(row, sink).map_err(|fault| self.explain(fault, row))
    }

    #[inline(always)]
    fn offer_cells(
        &mut self,
        row: &impl Cells,
        sink: &mut impl Sink,
    ) -> Result<Outcome, Box<Fault>> {
        let id = self.id.of(row);
        if id.as_ref().is_ok_and(|id| self.is_heading(id)) {
            return Ok(Outcome::WithoutId);
        } else if !self.admits(row)? {
            return Ok(Outcome::Filtered);
        }
        let mut id = id?;
        if self.skips_blank && id.trim_ascii().is_empty() {
            return Ok(Outcome::Blank);
        } else if self.id.slot().is_some_and(|slot| row.lacks(slot)) {
            return Ok(Outcome::WithoutId);
        }
        if let Some(time) = &self.time {
            join_date_and_time(id, time.of(row)?, &mut self.joined);
            id = &self.joined;
        }
        let cell = |field: &'_ Option<Field>| field.as_ref().and_then(Field::slot);
        let label = cell(&self.label).map_or(Ok(&b""[..]), |slot| row.cell(slot))?;
        let order = self.order.as_ref().map_or(Ok(&b""[..]), |field| field.of(row))?;
        let group = match &mut self.keys[..] {
            [] => &b""[..],
            [(field, None)] => field.of(row)?,
            keys => join_keys(keys, row, &mut self.group)?,
        };
        let record = Record { id, group, label, order };
        match &mut self.pattern {
            Some(pattern) => offer_matches(pattern, record, sink),
            None => sink.take(record).map(|()| Outcome::Taken),
        }
    }

    /// The group of `row`, for a preview. It is empty where that cannot be read.
    pub(super) fn group_of(&mut self, row: &impl Cells) -> String {
        let group = join_keys(&mut self.keys, row, &mut self.group).unwrap_or_default();
        String::from_utf8_lossy(group).into_owned()
    }

    /// What is wrong with a row of totals is that it is there at all.
    #[cold]
    fn explain(&self, fault: Box<Fault>, row: &impl Cells) -> Box<Fault> {
        match total_in(&String::from_utf8_lossy(self.first_cell(row))) {
            Some(word) => Fault::Total(word.to_owned(), fault).into(),
            None => fault,
        }
    }
}

/// The word with which a row of totals begins, if `first_cell` is one.
pub(super) fn total_in(first_cell: &str) -> Option<&str> {
    const WORDS: [&str; 6] = ["total", "totals", "grand total", "subtotal", "sub-total", "sum"];
    let word = first_cell.trim_matches(['"', ' ', ':', '\r']);
    WORDS.contains(&&*word.to_lowercase()).then_some(word)
}

fn without_colon(text: &str) -> &str {
    text.trim().strip_suffix(':').unwrap_or(text)
}

#[inline(never)]
fn offer_matches(
    pattern: &mut Pattern,
    cell: Record<'_>,
    sink: &mut impl Sink,
) -> Result<Outcome, Box<Fault>> {
    pattern.each_match(&mut Line::of_cell(cell.id), |found| {
        sink.take(Record { id: found.id(), label: found.label(), ..cell }).map(|()| Outcome::Taken)
    })
}

/// Replaces `id` with the one that these two cells make.
fn join_date_and_time(date: &[u8], time: &[u8], id: &mut Vec<u8>) {
    // An empty cell must not pass for midnight, as it would once the id is trimmed.
    let time = if time.trim_ascii().is_empty() && !date.is_empty() { b"(empty)" } else { time };
    id.clear();
    id.extend_from_slice(date);
    id.push(BEFORE_TIME_OF_DAY as u8);
    id.extend_from_slice(time);
}

/// The values of several keys as one group, for which `group` is the room.
fn join_keys<'a>(
    keys: &mut [(Field, Option<DatePart>)],
    row: &impl Cells,
    group: &'a mut Vec<u8>,
) -> Result<&'a [u8], Box<Fault>> {
    group.clear();
    for (field, part) in keys {
        let value = trimmed(field.of(row)?);
        match part {
            Some(part) => group.extend_from_slice(part.of(value)?.as_bytes()),
            None if value.contains(&(BETWEEN_KEYS as u8)) => {
                return Err(Fault::Control(String::from_utf8_lossy(value).into_owned()).into());
            }
            None => group.extend_from_slice(value),
        }
        group.push(BETWEEN_KEYS as u8);
    }
    group.pop();
    Ok(group)
}

/// As [`str::trim`] leaves it, which is how the cells of any other row come.
#[inline]
fn trimmed(cell: &[u8]) -> &[u8] {
    match cell {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => cell,
        _ => str::from_utf8(cell).map_or(cell, |text| text.trim().as_bytes()),
    }
}

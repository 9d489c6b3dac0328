//! Reading a list of ids and ranges: allowed or voided numbers, or holidays.

use std::collections::BTreeSet;

use hardnut_budget::Budget;
use hardnut_input::table::{self, Row, Table};
use hardnut_input::{Message, quoted};

use super::earlier_findings;
use super::lists::{Lists, Named, Target};
use crate::ids::{Fault, Recipe, Syntax, shape_of, show_group};
use crate::read::Account;
use crate::run::Run;
use crate::time::{DatePart, Part};
use crate::{Error, List};

/// What may part the ends of a range, in the order in which they are tried. The last is only for
/// times, as in the intervals of ISO 8601.
const SEPARATORS: [&str; 7] = ["..", "–", "—", " to ", " - ", "-", "/"];
/// This much is not held against the cap, so that a short list works under any.
const FREE_BYTES: u64 = 6 << 20;

/// What the rows of a list are.
enum Form {
    Ids(Layout),
    Findings(earlier_findings::Columns),
}

/// What a list is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Allow,
    Voided,
    Holidays,
}

/// Reads the entries of such lists.
pub(super) struct EntryReader<'a> {
    pub recipe: &'a Recipe,
    pub syntax: &'a Syntax,
    /// The shapes of the ids that were seen, which tell the id `26-0100` from a range.
    pub shapes: &'a BTreeSet<String>,
}

/// Where a table has its entries.
struct Layout {
    first: usize,
    /// The column with the ends of ranges.
    last: Option<usize>,
    /// The column of each key, if the table has them all.
    keys: Vec<(usize, Option<DatePart>)>,
}

struct Entry<'a> {
    prefix: &'a str,
    suffix: &'a str,
    first: i128,
    last: i128,
}

impl Purpose {
    pub(super) fn setting(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Voided => "voided",
            Self::Holidays => "holidays",
        }
    }

    fn sheet_setting(self) -> &'static str {
        match self {
            Self::Allow => "allow_sheet",
            Self::Voided => "voided_sheet",
            Self::Holidays => "holidays_sheet",
        }
    }
}

impl Layout {
    /// The group to which `row` applies; `None` for all.
    fn group_of(&mut self, row: &Row) -> Result<Option<String>, Message> {
        if self.keys.iter().all(|&(column, _)| row.cell(column).is_empty()) {
            return Ok(None);
        }
        let values = self.keys.iter_mut().map(|(column, part)| match part {
            Some(part) => part.of(row.cell(*column).as_bytes()).map_err(|fault| fault.message()),
            None => Ok(row.cell(*column)),
        });
        Ok(Some(show_group(&values.collect::<Result<Vec<_>, _>>()?)))
    }
}

impl EntryReader<'_> {
    /// Adds `list` to the `lists`. It is one column of a table, or two that are headed `from` and
    /// `to`; or under [`Purpose::Allow`], the findings of an earlier run.
    pub(super) fn read(
        &self,
        List { source, sheet }: List,
        purpose: Purpose,
        lists: &mut Lists,
        account: &mut Account,
        budget: &Budget,
    ) -> Result<(), Error> {
        let file = source.name().to_owned();
        let mut options = table::Options::default();
        options.sheet = sheet;
        options.sheet_setting = Some(purpose.sheet_setting());
        options.headings = vec![earlier_findings::FINDING_COLUMNS[0].to_owned()];
        let mut table = Table::open(source, &options, budget)?;
        let header = table.header().filter(|_| purpose == Purpose::Allow);
        let mut form = match header.and_then(earlier_findings::Columns::of) {
            Some(columns) => Form::Findings(columns),
            None => Form::Ids(self.layout(&table)?),
        };
        let has_groups = self.recipe.by.is_some();
        while let Some(row) = table.next_row()? {
            let added = match &mut form {
                Form::Ids(layout) => self.add(row, layout, purpose, lists),
                Form::Findings(columns) => {
                    earlier_findings::add(row, columns, self.syntax, has_groups, lists)
                }
            };
            added.map_err(|cause| Error::on_line(&file, row.line(), cause))?;
            budget.check_memory(lists.bytes().saturating_sub(FREE_BYTES))?;
        }
        account.note_on(&file, table.notes());
        Ok(())
    }

    fn add(
        &self,
        row: &Row,
        layout: &mut Layout,
        purpose: Purpose,
        lists: &mut Lists,
    ) -> Result<(), Message> {
        let text = without_remark(row.checked(layout.first)?);
        let end = layout.last.map(|column| row.checked(column)).transpose()?;
        if text.is_empty() && (row.cell(0).starts_with('#') || end.is_none_or(str::is_empty)) {
            return Ok(());
        }
        let Entry { prefix, suffix, first, last } = match end.filter(|end| !end.is_empty()) {
            Some(end) => self.between(text, end).ok_or_else(|| no_range(&format!("{text}..{end}"))),
            None => self.entry(text),
        }?;
        let series = Named::Affixes(prefix.to_owned(), suffix.to_owned());
        let list = if purpose == Purpose::Voided { &mut lists.voided } else { &mut lists.allowed };
        list.add(Target { series, group: layout.group_of(row)? }, Run { first, last, times: 1 });
        Ok(())
    }

    fn layout(&self, table: &Table) -> Result<Layout, Error> {
        let named = |names: &[&str]| names.iter().find_map(|name| table.header()?.position(name));
        let mut keys = self.keys_in(table)?;
        if let (Some(first), last @ Some(_)) =
            (named(&["from", "first", "start"]), named(&["to", "last", "end"]))
        {
            return Ok(Layout { first, last, keys });
        }
        let Some(row) = table.sample().first() else {
            return Ok(Layout { first: 0, last: None, keys });
        };
        let column = self.recipe.column.as_deref().filter(|name| name.parse::<usize>().is_err());
        let mut entries = self.entries_in(row);
        entries.retain(|(column, _)| keys.iter().all(|(key, _)| key != column));
        if let [(_, one), (_, other), ..] = &entries[..]
            && table.header().is_none()
            && (one.prefix, one.suffix) == (other.prefix, other.suffix)
        {
            let cause = "the line holds several ids; write one a line, or a range as FIRST..LAST";
            return Err(Error::on_line(table.name(), row.line(), cause));
        }
        // A date before the id would pass for one of another series.
        let is_like_the_ids = |(_, entry): &&(usize, Entry<'_>)| {
            self.shapes.contains(&shape_of(&[entry.prefix, "0", entry.suffix].concat()))
        };
        let likeliest = entries.iter().find(is_like_the_ids).or(entries.first());
        let first = column.and_then(|name| named(&[name])).or(likeliest.map(|entry| entry.0));
        let first = first.unwrap_or(0);
        // A list of dates is not grouped by its own dates.
        if keys.iter().any(|&(key, _)| key == first) {
            keys.clear();
        }
        Ok(Layout { first, last: None, keys })
    }

    /// The columns of `table` that are headed like the keys, if all of those are there.
    fn keys_in(&self, table: &Table) -> Result<Vec<(usize, Option<DatePart>)>, Error> {
        let position = |name: &str| table.header()?.position(name);
        let mut keys = Vec::new();
        for key in self.recipe.keys() {
            let dated = Part::within(key).and_then(|(part, name)| Some((part, position(name)?)));
            keys.push(match (position(key), dated) {
                (Some(column), _) => (column, None),
                (None, Some((part, column))) => (column, Some(DatePart::new(part, self.recipe)?)),
                (None, None) => return Ok(Vec::new()),
            });
        }
        Ok(keys)
    }

    fn entries_in<'r>(&self, row: &'r Row) -> Vec<(usize, Entry<'r>)> {
        let entry = |(column, cell)| Some((column, self.entry(without_remark(cell)).ok()?));
        row.cells().enumerate().filter_map(entry).collect()
    }

    /// An id, or two with a separator between; the second may be its counter alone.
    fn entry<'t>(&self, text: &'t str) -> Result<Entry<'t>, Message> {
        let single = self.single(text);
        if single.is_ok() && (self.syntax.clock.is_some() || self.shapes.contains(&shape_of(text)))
        {
            return single.map_err(|fault| fault.message());
        }
        let separators = &SEPARATORS[..SEPARATORS.len() - usize::from(self.syntax.clock.is_none())];
        let mut cuts = separators.iter().flat_map(|separator| text.match_indices(separator));
        let range = cuts
            .find_map(|(at, separator)| self.between(&text[..at], &text[at + separator.len()..]));
        let is_meant_as_range = text.contains("..") || shape_of(text) == "0-0";
        match range {
            Some(range) => Ok(range),
            None if is_meant_as_range => Err(no_range(text)),
            None => single.map_err(|fault| fault.message()),
        }
    }

    fn between<'t>(&self, start: &'t str, end: &'t str) -> Option<Entry<'t>> {
        let start = self.single(start.trim()).ok()?;
        let end = self.single(end.trim()).ok()?;
        let is_same_series =
            [(start.prefix, start.suffix), ("", "")].contains(&(end.prefix, end.suffix));
        (is_same_series && start.first <= end.last).then_some(Entry { last: end.last, ..start })
    }

    fn single<'t>(&self, text: &'t str) -> Result<Entry<'t>, Fault> {
        let (id, last) = self.syntax.parse_bound(text)?;
        Ok(Entry { prefix: id.prefix, suffix: id.suffix, first: id.value, last })
    }
}

fn no_range(text: &str) -> Message {
    format!("{} is not an ascending range within one series", quoted(text)).into()
}

/// A remark starts with `#` and a space, since an id may be `#104`.
fn without_remark(cell: &str) -> &str {
    let is_remark =
        |&(at, _): &(usize, &str)| !cell[at + 1..].starts_with(|next: char| next.is_ascii_digit());
    cell.match_indices('#').find(is_remark).map_or(cell, |(at, _)| cell[..at].trim_end())
}

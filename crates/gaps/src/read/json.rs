//! The values at dotted paths in a line of JSON. Numbers keep all their digits.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::columns::Columns;
use crate::ids::{Fault, text_of};

const MOST_SAMPLED_LINES: usize = 1000;
const MOST_SAMPLED_PATHS: usize = 200;
const DEEPEST_SAMPLED_PATH: usize = 8;

#[derive(Clone)]
pub(super) struct JsonPaths {
    pub id: String,
    pub group: Option<String>,
}

impl JsonPaths {
    /// The id and the group of `line`; `None` if it has no id.
    pub(super) fn find<'a>(&self, line: &'a [u8]) -> Result<Option<[Cow<'a, str>; 2]>, Box<Fault>> {
        let not_json = |cause: &dyn fmt::Display| {
            Box::new(Fault::NotJson(cause.to_string().replace(" line 1 ", " ")))
        };
        let line = str::from_utf8(line).map_err(|error| not_json(&error))?;
        let line = line.trim_start_matches('\u{feff}');
        let at = |path| value_at(line, path).map_err(|error| not_json(&error));
        let Some(id) = at(&self.id)? else { return Ok(None) };
        let group = self.group.as_deref().map(at).transpose()?.flatten();
        Ok(Some([id, group.unwrap_or_default()]))
    }
}

/// Each dot leads into an object, or into an array by an index from 0, or is part of a key.
fn value_at<'a>(json: &'a str, path: &str) -> serde_json::Result<Option<Cow<'a, str>>> {
    let mut found = None;
    each_member(json, |key, value| {
        match path.strip_prefix(key).filter(|_| found.is_none()) {
            Some("") => found = scalar(value),
            Some(rest) if value.starts_with(['{', '[']) => {
                found = rest.strip_prefix('.').and_then(|rest| value_at(value, rest).ok()?);
            }
            _ => {}
        };
    })?;
    Ok(found)
}

fn scalar(value: &str) -> Option<Cow<'_, str>> {
    match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) if !text.contains('\\') => Some(Cow::Borrowed(text)),
        Some(_) => Some(serde_json::from_str::<String>(value).map_or(value.into(), Cow::Owned)),
        None => (value != "null").then_some(Cow::Borrowed(value)),
    }
}

/// Visits the members of an object, or the items of an array under their indices.
fn each_member<'a>(json: &'a str, mut visit: impl FnMut(&str, &'a str)) -> serde_json::Result<()> {
    if json.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(json)?;
        items
            .into_iter()
            .enumerate()
            .for_each(|(index, item)| visit(&index.to_string(), item.get()));
        return Ok(());
    }
    let mut parser = Deserializer::from_str(json);
    parser.deserialize_map(Members(visit))?;
    parser.end()
}

struct Members<F>(F);

impl<'a, F: FnMut(&str, &'a str)> Visitor<'a> for Members<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<(), M::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            (self.0)(&scalar(key.get()).unwrap_or_default(), value.get());
        }
        Ok(())
    }
}

/// The first lines as a table, with a column for each path that leads to a plain value.
pub(super) fn sample_columns(text: &[u8]) -> Columns {
    let mut columns = Columns { has_header: true, ..Columns::default() };
    for line in text_of(text).lines().take(MOST_SAMPLED_LINES) {
        add_members(line, "", &mut columns);
    }
    columns
}

fn add_members(json: &str, parent: &str, columns: &mut Columns) {
    let is_top = parent.is_empty();
    if is_top {
        columns.cells.iter_mut().for_each(|cells| cells.push(String::new()));
        columns.rows += 1;
    }
    // A line that is not JSON is reported when it is read.
    let _ = each_member(json, |key, value| {
        let path = format!("{parent}{key}");
        if value.starts_with('{') && path.matches('.').count() < DEEPEST_SAMPLED_PATH {
            return add_members(value, &format!("{path}."), columns);
        }
        let known = columns.names.iter().position(|name| *name == path);
        if value.starts_with(['{', '['])
            || (known.is_none() && columns.names.len() == MOST_SAMPLED_PATHS)
        {
            return;
        }
        let index = known.unwrap_or_else(|| {
            columns.names.push(path);
            columns.cells.push(vec![String::new(); columns.rows]);
            columns.names.len() - 1
        });
        columns.cells[index][columns.rows - 1] = scalar(value).unwrap_or_default().into_owned();
    });
}

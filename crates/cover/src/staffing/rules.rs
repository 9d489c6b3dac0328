//! Rules and conditions as the user states them, before their names are looked up.

use hardnut_input::table::{Delimiter, Number, Row};
use hardnut_input::{Message, Setting, message, quoted};

use super::Settings;
use crate::Terms;

/// A [`Rule`](crate::Rule) in the user's names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NamedRule {
    /// No more members than this in each group.
    AtMost(Quota),
    /// No fewer.
    AtLeast(Quota),
    /// At most one of these candidates is chosen.
    Apart(Vec<String>),
    /// All of them are, or none.
    Together(Vec<String>),
}

/// A number of members for the groups of a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quota {
    /// The number.
    pub members: u32,
    /// A heading, or the number of a table's column.
    pub column: String,
    /// The value of the one group that is meant, or `None` for each.
    pub value: Option<String>,
}

/// Something that a row must have, to be a candidate.
pub(super) struct Condition {
    pub(super) column: String,
    pub(super) value: String,
}

/// The rules and the conditions of some [`Settings`].
pub(super) struct Demands {
    pub(super) rules: Vec<NamedRule>,
    pub(super) conditions: Vec<Condition>,
}

impl Demands {
    /// The error is about the settings, and shows the form that they take.
    pub(super) fn parse(settings: &Settings) -> Result<Self, Message> {
        let mut rules = Vec::new();
        for text in &settings.at_most {
            rules.push(NamedRule::AtMost(quota("at_most", text)?));
        }
        for text in &settings.at_least {
            rules.push(NamedRule::AtLeast(quota("at_least", text)?));
        }
        for text in &settings.apart {
            rules.push(NamedRule::Apart(names("apart", text)?));
        }
        for text in &settings.together {
            rules.push(NamedRule::Together(names("together", text)?));
        }
        let conditions = settings.conditions.iter().map(|text| condition(text));
        Ok(Self { rules, conditions: conditions.collect::<Result<_, _>>()? })
    }

    /// The columns that they speak of, as the user calls them.
    pub(super) fn columns(&self) -> impl Iterator<Item = &str> {
        let of_rules = self.rules.iter().filter_map(|rule| match rule {
            NamedRule::AtMost(quota) | NamedRule::AtLeast(quota) => Some(&*quota.column),
            NamedRule::Apart(_) | NamedRule::Together(_) => None,
        });
        of_rules.chain(self.conditions.iter().map(|condition| &*condition.column))
    }
}

fn quota(setting: &'static str, text: &str) -> Result<Quota, Message> {
    let parse = || {
        let (members, group) = text.split_once(':')?;
        let (column, value) = column_and_value(group)?;
        Some(Quota { members: members.trim().parse().ok()?, column, value })
    };
    parse().ok_or_else(|| malformed(setting, text, "N:COLUMN or N:COLUMN=VALUE", "2:Grade=Senior"))
}

fn condition(text: &str) -> Result<Condition, Message> {
    match column_and_value(text) {
        Some((column, Some(value))) => Ok(Condition { column, value }),
        _ => Err(malformed("where", text, "COLUMN=VALUE", "Site=North")),
    }
}

/// `COLUMN` or `COLUMN=VALUE`, where neither is blank.
fn column_and_value(text: &str) -> Option<(String, Option<String>)> {
    let filled = |part: &str| Some(part.trim().to_owned()).filter(|part| !part.is_empty());
    match text.split_once('=') {
        Some((column, value)) => Some((filled(column)?, Some(filled(value)?))),
        None => Some((filled(text)?, None)),
    }
}

fn names(setting: &'static str, text: &str) -> Result<Vec<String>, Message> {
    let mut row = Row::default();
    let is_whole = row.split(text, Delimiter::Byte(b','));
    if !is_whole || row.len() < 2 || row.cells().any(str::is_empty) {
        let form = "two or more names, with quotes around one that holds a comma";
        return Err(malformed(setting, text, form, "Ana,\"Novak, Bo\""));
    }
    Ok(row.cells().map(str::to_owned).collect())
}

fn malformed(setting: &'static str, text: &str, form: &str, example: &str) -> Message {
    let example = Setting::text(setting, example);
    message!(Setting::named(setting), " takes {form}, as in ", example, "; found ", quoted(text))
}

/// How often a candidate may be chosen, from a cell that is not blank.
pub(super) fn parse_copies(text: &str) -> Result<u32, String> {
    if ["any", "unlimited", "inf", "∞"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return Ok(Terms::ANY_NUMBER);
    }
    whole_number(text).ok_or_else(|| {
        format!("expected a number of copies, such as 3 or any, but found {}", quoted(text))
    })
}

/// A count, written as people do: `3`, `3.0` or `1 000`.
pub(super) fn whole_number(text: &str) -> Option<u32> {
    let number = Number::parse(text, None).ok()?;
    let is_whole = !number.negative && number.scale == 0 && number.unit.is_empty();
    number.digits.try_into().ok().filter(|_| is_whole)
}

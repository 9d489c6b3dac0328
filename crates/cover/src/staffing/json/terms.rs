//! What version 2 adds to a document: rules, copies and the user's own columns.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::values::Name;
use crate::staffing::rules::{NamedRule, Quota};
use crate::{RuleKind, Terms};

const FORMS: &str = "a rule is like {\"at_most\": 3, \"column\": \"Department\"}, perhaps with a \
    \"value\", or like {\"apart\": [\"Ana\", \"Bo\"]}";

/// One of the forms of [`FORMS`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "RuleFields", into = "RuleFields")]
pub(super) struct Rule(pub(super) NamedRule);

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a rule such as {\"apart\": [\"Ana\", \"Bo\"]}")]
struct RuleFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apart: Option<Vec<Name>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    together: Option<Vec<Name>>,
}

/// A whole number, or `"any"`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Copies(pub(super) u32);

/// An object of headings and cells, in its order.
#[derive(Clone, Debug)]
pub(super) struct Cells(pub(super) Vec<(Name, Cell)>);

/// A string, or a number or a boolean that stands for its text. Null is blank.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Cell(pub(super) String);

impl Rule {
    /// `rule`, among candidates who have `names`.
    pub(super) fn new(rule: &crate::Rule, names: &[String]) -> Self {
        let named = || rule.candidates.iter().map(|&one| names[one as usize].clone()).collect();
        let quota = |members| {
            let group = rule.group.clone().expect("a quota is stated by a column");
            Quota { members, column: group.column, value: Some(group.value) }
        };
        Self(match rule.kind {
            RuleKind::AtMost(members) => NamedRule::AtMost(quota(members)),
            RuleKind::AtLeast(members) => NamedRule::AtLeast(quota(members)),
            RuleKind::Apart => NamedRule::Apart(named()),
            RuleKind::Together => NamedRule::Together(named()),
        })
    }
}

impl TryFrom<RuleFields> for Rule {
    type Error = &'static str;

    fn try_from(fields: RuleFields) -> Result<Self, Self::Error> {
        let RuleFields { at_most, at_least, column, value, apart, together } = fields;
        let value = value.map(|cell| cell.0);
        let texts = |names: Vec<Name>| names.into_iter().map(|name| name.0).collect();
        Ok(Self(match (at_most, at_least, column, apart, together) {
            (Some(members), None, Some(Name(column)), None, None) => {
                NamedRule::AtMost(Quota { members, column, value })
            }
            (None, Some(members), Some(Name(column)), None, None) => {
                NamedRule::AtLeast(Quota { members, column, value })
            }
            _ if value.is_some() => return Err(FORMS),
            (None, None, None, Some(names), None) => NamedRule::Apart(texts(names)),
            (None, None, None, None, Some(names)) => NamedRule::Together(texts(names)),
            _ => return Err(FORMS),
        }))
    }
}

impl From<Rule> for RuleFields {
    fn from(Rule(rule): Rule) -> Self {
        let names = |texts: Vec<String>| Some(texts.into_iter().map(Name).collect());
        let group = |quota: Quota| Self {
            column: Some(Name(quota.column)),
            value: quota.value.map(Cell),
            ..Self::default()
        };
        match rule {
            NamedRule::AtMost(quota) => Self { at_most: Some(quota.members), ..group(quota) },
            NamedRule::AtLeast(quota) => Self { at_least: Some(quota.members), ..group(quota) },
            NamedRule::Apart(texts) => Self { apart: names(texts), ..Self::default() },
            NamedRule::Together(texts) => Self { together: names(texts), ..Self::default() },
        }
    }
}

impl Serialize for Copies {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Terms::ANY_NUMBER => serializer.serialize_str("any"),
            count => serializer.serialize_u32(count),
        }
    }
}

impl<'de> Deserialize<'de> for Copies {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let count = match Value::deserialize(deserializer)? {
            Value::String(word) if word == "any" => Some(Terms::ANY_NUMBER),
            value => value.as_u64().and_then(|count| count.try_into().ok()),
        };
        count.map(Self).ok_or_else(|| D::Error::custom("copies are a whole number, or \"any\""))
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        match raw.get() {
            "null" => Ok(Self(String::new())),
            text if text.starts_with(['[', '{']) => {
                Err(D::Error::custom("the value of a column is a string, a number or a boolean"))
            }
            text if text.starts_with('"') => {
                serde_json::from_str(text).map(Self).map_err(D::Error::custom)
            }
            text => Ok(Self(text.to_owned())),
        }
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(heading, cell)| (&heading.0, cell)))
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Cells {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object such as {\"Department\": \"Arts\"}")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(entry) = object.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

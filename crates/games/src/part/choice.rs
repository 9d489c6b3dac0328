//! In a game that a user wrote: the rule behind a move, and the values that its variables had.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

/// One way in which a rule file gives a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RuleChoice {
    /// The line on which the rule begins.
    pub line: u64,
    /// The variable of each `for`, and of each `let` that is no list. In JSON it is an object.
    #[serde(serialize_with = "as_object")]
    pub variables: Vec<(String, RuleValue)>,
}

/// What a variable of a rule stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum RuleValue {
    /// A number.
    Number(i64),
    /// A list of numbers.
    List(Vec<i64>),
    /// A string, or one character.
    Text(String),
}

fn as_object<S: Serializer>(pairs: &[(String, RuleValue)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

impl RuleChoice {
    /// Whether `text` gives some of its variables their values, perhaps after naming its line.
    pub(crate) fn is_meant_by(&self, text: &str) -> bool {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let variables = self.variables.iter().map(|(name, value)| format!("{name}={value}"));
        let facts: Vec<_> =
            variables.chain([format!("line{}", self.line)]).map(|it| squeezed(&it)).collect();
        let mut rest = &squeezed(text)[..];
        while let Some(after) = facts.iter().find_map(|fact| {
            rest.strip_prefix(fact)
                .filter(|after| !after.starts_with(|it: char| it.is_ascii_digit()))
        }) {
            rest = after.trim_start_matches([':', ',']);
        }
        rest.is_empty()
    }
}

/// `line 3: i = 2, k = 3`
impl fmt::Display for RuleChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        for (index, (name, value)) in self.variables.iter().enumerate() {
            write!(f, "{} {name} = {value}", if index == 0 { ":" } else { "," })?;
        }
        Ok(())
    }
}

/// As a rule or a position would write it.
impl fmt::Display for RuleValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::List(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if index == 0 { "" } else { "," })?;
                }
                f.write_char(']')
            }
            Self::Text(text) => write!(f, "\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"")),
        }
    }
}

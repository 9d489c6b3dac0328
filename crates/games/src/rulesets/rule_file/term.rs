//! Positions: as a user writes them, and as the search holds them.

use std::fmt;

use smallvec::SmallVec;

use super::lists::{Lists, pack_items};
use crate::RuleValue;

/// A position, or an independent part of one. No argument is negative.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Term {
    pub kind: usize,
    /// A word for each number, and each list [packed](Lists::pack).
    pub words: Words,
}

pub(super) type Words = SmallVec<[i64; 2]>;

/// So many equal terms, side by side. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Copies {
    pub term: Term,
    pub count: u64,
}

/// What a variable holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Number,
    /// Held as its code point. An argument of a term is a string instead.
    Character,
    List,
    Text,
}

/// A term as it is written.
#[derive(Clone, Debug)]
pub(super) struct Written {
    pub kind: usize,
    pub arguments: Vec<Argument>,
    pub copies: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Argument {
    Number(i64),
    List(Vec<i64>),
    /// Code points, each of a character.
    Text(Vec<i64>),
    /// A number that varies in a table.
    Variable(String),
}

impl Sort {
    pub fn is_list(self) -> bool {
        matches!(self, Self::List | Self::Text)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::List => "a list of numbers",
            Self::Character | Self::Text => "a string",
        }
    }
}

impl Argument {
    /// An empty list is the empty string too.
    pub fn fits(&self, sort: Sort) -> bool {
        match self {
            Self::Number(_) | Self::Variable(_) => sort == Sort::Number,
            Self::List(items) => sort == Sort::List || (sort == Sort::Text && items.is_empty()),
            Self::Text(_) => sort == Sort::Text,
        }
    }

    /// Appends its words. It is no variable.
    pub fn pack(&self, words: &mut Vec<i64>) {
        match self {
            Self::Number(number) => words.push(*number),
            Self::List(items) | Self::Text(items) => _ = pack_items(items.iter().copied(), words),
            Self::Variable(name) => unreachable!("{name} has no value"),
        }
    }
}

impl Written {
    /// It has no variable.
    pub fn packed(&self) -> Copies {
        let mut words = Vec::new();
        self.arguments.iter().for_each(|argument| argument.pack(&mut words));
        Copies { term: Term { kind: self.kind, words: words[..].into() }, count: self.copies }
    }
}

/// The arguments that `words` hold, given their sorts.
pub(super) fn unpack(mut words: &[i64], sorts: &[Sort]) -> Vec<Argument> {
    let mut lists = Lists::default();
    let argument = |&sort: &Sort| {
        if !sort.is_list() {
            return Argument::Number(*words.split_off_first().expect("a word for each number"));
        }
        lists.top = 0;
        let list = lists.unpack(&mut words).expect("it was within the limits when it was packed");
        let items = lists.items(list).collect();
        if sort == Sort::Text { Argument::Text(items) } else { Argument::List(items) }
    };
    sorts.iter().map(argument).collect()
}

/// The string of these code points, which came from strings.
pub(super) fn text_of(code_points: impl IntoIterator<Item = i64>) -> String {
    code_points.into_iter().filter_map(|code| char::from_u32(code as u32)).collect()
}

/// As it is read.
impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::List(items) => RuleValue::List(items.clone()).fmt(f),
            Self::Text(codes) => RuleValue::Text(text_of(codes.iter().copied())).fmt(f),
            Self::Variable(name) => name.fmt(f),
        }
    }
}

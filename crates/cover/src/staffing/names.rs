//! When two names are the same.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// How the names of one problem are compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Matching {
    /// For names that a program wrote: `test_p[A]` is not `test_p[a]`.
    Exact,
    /// For names that people typed: see [`folded`].
    Loose,
}

impl Matching {
    pub(super) fn key(self, name: &str) -> Cow<'_, str> {
        match self {
            Self::Exact => Cow::Borrowed(name),
            Self::Loose => Cow::Owned(folded(name)),
        }
    }
}

/// `name` without regard to case, spacing, a final full stop, or how its letters are encoded.
pub(super) fn folded(name: &str) -> String {
    let lower = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        let is_visible = |character: &char| !matches!(character, '\u{200b}' | '\u{feff}');
        name.nfkc().filter(is_visible).collect::<String>().to_lowercase().replace('’', "'")
    };
    lower.trim_end().trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether two names differ at most in how their accents are encoded.
pub(super) fn look_the_same(one: &str, other: &str) -> bool {
    one == other || one.nfc().eq(other.nfc())
}

/// The first two of `names` that a person would take for the same.
pub(super) fn near_twins(names: &[String]) -> Option<[&str; 2]> {
    let mut seen = Names::new(Matching::Loose);
    names.iter().find_map(|name| match seen.add(name) {
        (earlier, false) => Some([names[earlier as usize].as_str(), name]),
        (_, true) => None,
    })
}

/// Distinct names, numbered from 0, each spelled as it was first seen.
#[derive(Debug)]
pub(super) struct Names {
    matching: Matching,
    spellings: Vec<String>,
    numbers: FxHashMap<Box<str>, u32>,
}

impl Names {
    pub(super) fn new(matching: Matching) -> Self {
        Self { matching, spellings: Vec::new(), numbers: FxHashMap::default() }
    }

    pub(super) fn of(names: &[String], matching: Matching) -> Self {
        let mut all = Self::new(matching);
        names.iter().for_each(|name| _ = all.add(name));
        all
    }

    /// As people would match them.
    pub(super) fn typed<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut all = Self::new(Matching::Loose);
        names.into_iter().for_each(|name| _ = all.add(name));
        all
    }

    /// The number of `name`, and whether it is new.
    pub(super) fn add(&mut self, name: &str) -> (u32, bool) {
        let key = self.matching.key(name);
        if let Some(&number) = self.numbers.get(&*key) {
            return (number, false);
        }
        let number = self.spellings.len() as u32;
        self.numbers.insert(key.into(), number);
        self.spellings.push(name.to_owned());
        (number, true)
    }

    pub(super) fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(&*self.matching.key(name)).copied()
    }

    pub(super) fn spellings(&self) -> &[String] {
        &self.spellings
    }

    pub(super) fn into_spellings(self) -> Vec<String> {
        self.spellings
    }
}

/// Up to six of `names` for a message, each in quotes.
pub(super) fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    up_to(6, names)
}

pub(super) fn up_to<'a>(most: usize, names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(most).map(hardnut_input::quoted).collect();
    with_more(&shown, names.count())
}

/// `shown` with commas between them, and how many `more` there are.
pub(super) fn with_more(shown: &[String], more: usize) -> String {
    match more {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

//! Counters that go below zero inside a name, as the frames `shot.-002.exr` to `shot.0002.exr` do.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The prefixes after which a hyphen is a minus sign, each with whether the sign takes the place of
/// a padding zero, as it does in `%04d`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Signs(BTreeMap<String, bool>);

impl Signs {
    pub(crate) fn add(&mut self, prefix: &str, is_within_width: bool) {
        self.0.insert(prefix.to_owned(), is_within_width);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What precedes the sign, if `prefix` ends in one.
    pub(crate) fn before_minus<'a>(&self, prefix: &'a str) -> Option<&'a str> {
        prefix.strip_suffix('-').filter(|&rest| self.0.contains_key(rest))
    }

    pub(crate) fn has_sign_within_width(&self, prefix: &str) -> bool {
        self.0.get(prefix) == Some(&true)
    }

    /// Takes over the prefixes of `other`.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }
}

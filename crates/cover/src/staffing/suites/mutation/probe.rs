//! Whether the start of some JSON is that of a mutation report, whose keys come in any order.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

/// `start` may end anywhere. Time is linear in it, up to the first key that settles the matter.
pub(in crate::staffing) fn is_mutation_report(start: &str) -> bool {
    let is_found = Cell::new(false);
    let probe = Probe { object: Object::Top, is_found: &is_found };
    // An error is how the probe stops, whatever it has found.
    let _ = probe.deserialize(&mut serde_json::Deserializer::from_str(start));
    is_found.get()
}

#[derive(Clone, Copy)]
enum Object {
    Top,
    Thresholds,
    /// `files` or `testFiles`.
    Files,
    File,
}

#[derive(Clone, Copy)]
struct Probe<'a> {
    object: Object,
    is_found: &'a Cell<bool>,
}

impl<'de> DeserializeSeed<'de> for Probe<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Probe<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let object = match (self.object, key.as_str()) {
                (Object::Top, "files" | "testFiles") => Object::Files,
                (Object::Top, "thresholds") => Object::Thresholds,
                (Object::Files, _) => Object::File,
                (Object::Thresholds, "high" | "low")
                | (Object::File, "mutants" | "language" | "source" | "tests") => {
                    self.is_found.set(true);
                    return Err(de::Error::custom("it is one"));
                }
                (Object::Top, "candidates") | (Object::File, "executed_lines" | "contexts") => {
                    return Err(de::Error::custom("it is of another format"));
                }
                _ => {
                    map.next_value::<IgnoredAny>()?;
                    continue;
                }
            };
            map.next_value_seed(Self { object, ..self })?;
        }
        Ok(())
    }
}

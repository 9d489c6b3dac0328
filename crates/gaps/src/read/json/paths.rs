//! The values at dotted paths in a line of JSON. Numbers keep all their digits.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::audit::{CellType, Transcript};
use crate::ids::Fault;
use crate::kernel::plain_value_at;

/// Objects below this many keys are one cell each.
const DEEPEST_LEAF: usize = 8;

/// The text at each of the `paths` in `line`; `None` where there is none, or null.
pub(super) fn values_at<'a>(
    line: &'a [u8],
    paths: &[String],
) -> Result<Vec<Option<Cow<'a, str>>>, Box<Fault>> {
    let not_json = |cause: &dyn fmt::Display| {
        Box::new(Fault::NotJson(cause.to_string().replace(" line 1 ", " ")))
    };
    let line = str::from_utf8(line).map_err(|error| not_json(&error))?;
    let line = line.trim_start_matches('\u{feff}');
    let at = |path: &String| match plain_value_at(line.as_bytes(), path) {
        Some(span) => Ok(span.map(|(first, after)| Cow::Borrowed(&line[first..after]))),
        None => value_at(line, path).or_else(|error| {
            let mended = with_floats_quoted(line);
            let value = value_at(&mended, path).map_err(|_| not_json(&error))?;
            Ok(value.map(|value| Cow::Owned(value.into_owned())))
        }),
    };
    paths.iter().map(at).collect()
}

/// Copies the leaves of `line` as cells, or else the line itself.
pub(super) fn copy(line: &[u8], cells: &mut Transcript<'_>) {
    let mut column = 0;
    each_leaf(&String::from_utf8_lossy(line), &mut |path, value| {
        let kind = match value.as_bytes() {
            [b'-' | b'0'..=b'9', ..] => CellType::Number,
            b"true" | b"false" => CellType::Truth,
            _ => CellType::Text,
        };
        cells.put(column, path, kind, scalar(value).unwrap_or_default().as_bytes());
        column += 1;
    });
    if column == 0 {
        cells.put(0, "text", CellType::Text, line);
    }
}

/// Visits the dotted path and the JSON of each value in `line` that is no object, as far as the line
/// is valid.
pub(super) fn each_leaf(line: &str, visit: &mut dyn FnMut(&str, &str)) {
    fn descend(json: &str, parent: &str, visit: &mut dyn FnMut(&str, &str)) {
        let _ = each_member(json, |key, value| {
            let path = format!("{parent}{key}");
            match value.starts_with('{') && path.matches('.').count() < DEEPEST_LEAF {
                true => descend(value, &format!("{path}."), visit),
                false => visit(&path, value),
            }
        });
    }
    descend(&with_floats_quoted(line.trim_start_matches('\u{feff}')), "", visit);
}

/// Python writes `NaN`, `Infinity` and `-Infinity`, which JSON lacks. As strings they do no harm in
/// another field, and are refused as an id.
fn with_floats_quoted(line: &str) -> Cow<'_, str> {
    static STRING_OR_FLOAT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""(?:[^"\\]|\\.)*"|NaN|-?Infinity"#).expect("the pattern is valid")
    });
    if !line.contains("NaN") && !line.contains("Infinity") {
        return Cow::Borrowed(line);
    }
    STRING_OR_FLOAT.replace_all(line, |found: &Captures<'_>| match &found[0] {
        string if string.starts_with('"') => string.to_owned(),
        float => format!("\"{float}\""),
    })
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

pub(super) fn scalar(value: &str) -> Option<Cow<'_, str>> {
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

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::kernel::JsonLayouts;

    fn random_object(random: &mut Rng, depth: usize) -> String {
        let member = |random: &mut Rng| {
            let key = random.choice(["a", "a", "b", "b", "a.b", "ab", "", "é", r"\u0061"]).unwrap();
            let space = " ".repeat(random.usize(..3) / 2);
            format!("{space}\"{key}\"{space}:{space}{}{space}", random_value(random, depth))
        };
        let members: Vec<_> = (0..random.usize(..4)).map(|_| member(random)).collect();
        format!("{{{}}}", members.join(","))
    }

    fn random_value(random: &mut Rng, depth: usize) -> String {
        let numbers = ["0", "-0.5", "1e9", "12345678901234567890123", "7E-2", "true", "null"];
        let texts = ["", "INV-7", "a longer text, with é", r#"\"\\\n"#, r"\ud83d", r"\u00e9 1"];
        match random.u8(..if depth > 0 { 7 } else { 4 }) {
            0 | 1 => random.choice(numbers).unwrap().to_owned(),
            2 | 3 => format!("\"{}\"", random.choice(texts).unwrap()),
            4 => format!("[{}, {}]", random_value(random, depth - 1), random_value(random, 0)),
            _ => random_object(random, depth - 1),
        }
    }

    /// Half of them have a character added or removed.
    fn random_line(random: &mut Rng, depth: usize) -> String {
        let mut line: Vec<char> = random_object(random, depth).chars().collect();
        if random.bool() {
            let at = random.usize(..line.len());
            let marks = "\"\\{}[],:0-.eu \té";
            let mark = random.choice(marks.chars().collect::<Vec<_>>());
            line.splice(at..at + random.usize(..2), mark.filter(|_| random.bool()));
        }
        String::from_iter(line)
    }

    const PATHS: [&str; 7] = ["a", "a.b", "a.b.a", "b.0", "é", "a.", ".a"];

    #[test]
    fn the_kernel_agrees_with_the_parser_on_whole_and_damaged_lines() {
        let mut random = Rng::with_seed(1);
        let mut found = 0;
        let mut invalid = 0;
        for _ in 0..100_000 {
            let line = random_line(&mut random, 2);
            let path = random.choice(PATHS).unwrap();
            let expected = value_at(&line, path).ok();
            invalid += usize::from(expected.is_none());
            if let Some(span) = plain_value_at(line.as_bytes(), path) {
                let value = span.map(|(first, after)| Cow::Borrowed(&line[first..after]));
                found += usize::from(value.is_some());
                assert_eq!(Some(value), expected, "{path} in {line}");
            }
        }
        assert!(found > 1000 && invalid > 10_000, "{found} {invalid}");
    }

    #[test]
    fn a_layout_finds_what_the_parser_does_in_lines_that_it_has_not_met() {
        let mut random = Rng::with_seed(2);
        let mut found = 0;
        for _ in 0..100 {
            let paths: Vec<String> = random.choose_multiple(PATHS.map(String::from), 2);
            let mut layouts = JsonLayouts::new(&paths);
            for _ in 0..2000 {
                let line = random_line(&mut random, 1);
                let text = format!("{line}\n{{\"a\":12345678901234567890}}\n");
                let mut spans = [None; 2];
                let Some(next) = layouts.read(text.as_bytes(), 0, &mut spans) else {
                    layouts.learn(&text.as_bytes()[..=line.len()]);
                    continue;
                };
                assert_eq!(next, line.len() + 1);
                for (path, span) in paths.iter().zip(spans) {
                    let value = span.map(|(first, after)| Cow::Borrowed(&text[first..after]));
                    found += usize::from(value.is_some());
                    assert_eq!(Some(value), value_at(&line, path).ok(), "{path} in {line}");
                }
            }
        }
        assert!(found > 1000, "{found}");
    }

    #[test]
    fn deep_nesting_is_left_to_the_parser() {
        let line = format!(r#"{{"x":{}{},"id":7}}"#, "[".repeat(50_000), "]".repeat(50_000));
        assert_eq!(values_at(line.as_bytes(), &["id".to_owned()]), Ok(vec![Some("7".into())]));
    }
}

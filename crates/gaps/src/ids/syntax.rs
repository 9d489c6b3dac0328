//! From the text of one id to its series and value: the plain path, which handles every case.

use hardnut_input::table::{Number, NumberError};

use super::{Counters, Fault, Style, digit_runs};
use crate::time::Clock;

/// The longest id, and the longest value of a grouping column.
pub(crate) const MAX_ID_BYTES: usize = 2048;

/// How ids are written, with nothing left to infer.
#[derive(Clone)]
pub(crate) struct Syntax {
    pub clock: Option<Clock>,
    pub counters: Counters,
    /// The run of digits that the user named, from 1.
    pub counter: Option<usize>,
    pub numbers_only: bool,
    pub one_series: bool,
    pub wrap: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Id<'a> {
    pub prefix: &'a str,
    pub suffix: &'a str,
    pub value: i128,
    pub style: Style,
    /// The lengths of a start and an end of the text that make an id of this series around any
    /// digits, if there are such.
    pub frame: Option<(usize, usize)>,
}

impl Syntax {
    pub(crate) fn parse<'a>(&self, text: &'a str) -> Result<Id<'a>, Fault> {
        if text.is_empty() {
            return Err(Fault::Empty);
        } else if text.len() > MAX_ID_BYTES {
            return Err(Fault::TooLong(text.to_owned()));
        } else if text.bytes().any(|byte| byte.is_ascii_control() && byte != b'\t') {
            return Err(Fault::Control(text.to_owned()));
        }
        let id = match &self.clock {
            Some(clock) => clock.read(text),
            None => self.parse_counter(text),
        }?;
        match self.wrap {
            Some(wrap) if !(0..wrap.into()).contains(&id.value) => {
                Err(Fault::PastWrap(id.value, wrap - 1))
            }
            _ if self.one_series => Ok(Id { prefix: "", suffix: "", ..id }),
            _ => Ok(id),
        }
    }

    /// An id that a person typed to name a place, and the last value that it covers. A bare
    /// number is a counter, and a date covers all of its hours.
    pub(crate) fn parse_bound<'a>(&self, text: &'a str) -> Result<(Id<'a>, i128), Fault> {
        if let Some(clock) = &self.clock {
            let id = clock.read(text).unwrap_or_default();
            if !(id.prefix.is_empty() && id.suffix.is_empty()) {
                return self.parse(text).map(|id| (id, id.value));
            }
            return clock.extent(text).map(|(value, last)| (Id { value, ..id }, last));
        }
        let id = match self.counter {
            Some(_) if digit_runs(text).len() == 1 => {
                Self { counter: None, ..self.clone() }.parse(text)
            }
            _ => self.parse(text),
        };
        id.map(|id| (id, id.value))
    }

    fn parse_counter<'a>(&self, text: &'a str) -> Result<Id<'a>, Fault> {
        let runs = digit_runs(text);
        let index = match (runs.len(), self.counter) {
            (0, _) => return Err(Fault::NoDigits(text.to_owned())),
            (count, Some(counter)) if counter > count => {
                return Err(Fault::NoSuchRun(text.to_owned(), counter));
            }
            (_, Some(counter)) => counter - 1,
            (_, None) if is_hexadecimal(text) => return Err(Fault::Hexadecimal(text.to_owned())),
            (1, None) => 0,
            (_, None) if is_formatted_number(text) => return formatted_number(text),
            (_, None) => self.counters.pick(text, &runs),
        };
        let run = runs[index].clone();
        let (prefix, digits, suffix) = (&text[..run.start], &text[run.clone()], &text[run.end..]);
        let too_large = || Fault::TooLarge(text.to_owned());
        let value = digits.parse::<u64>().map_err(|_| too_large())?.into();
        let is_padded = digits.len() > 1 && digits.starts_with('0');
        let style =
            Style { width: if is_padded { digits.len() as u16 } else { 0 }, ..Style::default() };
        let bare = Id { value, style, frame: Some((prefix.len(), suffix.len())), ..Id::default() };
        match (prefix, suffix) {
            ("" | "+", "") => Ok(bare),
            ("-" | "−", "") if -value < i64::MIN.into() => Err(too_large()),
            ("-" | "−", "") => Ok(Id { value: -value, frame: Some((0, 0)), ..bare }),
            _ if self.numbers_only => Err(Fault::NotPlain(text.to_owned())),
            // With the counter 0, this frame would be a hexadecimal number.
            ("", _) if is_hexadecimal_tail(suffix) => Ok(Id { suffix, frame: None, ..bare }),
            _ => Ok(Id { prefix, suffix, ..bare }),
        }
    }
}

fn is_hexadecimal(text: &str) -> bool {
    text.strip_prefix('0').is_some_and(is_hexadecimal_tail)
}

fn is_hexadecimal_tail(text: &str) -> bool {
    matches!(text.as_bytes(), [b'x', digits @ ..]
        if !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit))
}

/// Such as `1 000`, `12.0` or `1.2E+15`, in which no run of digits is a counter.
fn is_formatted_number(text: &str) -> bool {
    let is_mark = |character| " .,'’\u{a0}\u{202f}".contains(character);
    let is_numeric = |part: &str| {
        let unsigned = part.strip_prefix(['-', '+']).unwrap_or(part);
        unsigned.chars().all(|character| character.is_ascii_digit() || is_mark(character))
    };
    match text.split_once(['e', 'E']) {
        _ if !text.starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first)) => {
            false
        }
        None => is_numeric(text),
        Some((mantissa, exponent)) => {
            is_numeric(mantissa) && is_numeric(exponent) && text.contains(['.', ',', '+'])
        }
    }
}

fn formatted_number(text: &str) -> Result<Id<'_>, Fault> {
    match Number::parse(text, None) {
        // An exponent means that a spreadsheet has rounded the id.
        Ok(Number { negative, digits, scale: 0, .. }) if !text.contains(['e', 'E']) => {
            let most = if negative { i64::MIN.unsigned_abs() } else { u64::MAX };
            if digits > most.into() {
                return Err(Fault::TooLarge(text.to_owned()));
            }
            Ok(Id {
                value: if negative { -(digits as i128) } else { digits as i128 },
                ..Id::default()
            })
        }
        Err(NumberError::Ambiguous(text)) => Err(Fault::AmbiguousMark(text)),
        _ => Err(Fault::NotWhole(text.to_owned())),
    }
}

//! From records to a batch. Most ids look like the one before, and take a short way.

use super::syntax::MAX_ID_BYTES;
use super::{Batch, Fault, SeriesName, Syntax, text_of};
use crate::kernel::{Frame, Span, Taken, framed_lines, framed_spans};

/// One id as the input spells it, with what sets its series apart.
#[derive(Clone, Copy, Default)]
pub(crate) struct Record<'a> {
    pub id: &'a [u8],
    pub group: &'a [u8],
    pub label: &'a [u8],
}

/// Where a reader puts its records.
pub(crate) trait Sink {
    fn take(&mut self, record: Record<'_>) -> Result<(), Box<Fault>>;

    /// Takes as many whole lines from `start` on as it can take faster than one by one.
    fn take_lines(&mut self, _text: &[u8], start: usize) -> Taken {
        Taken::nothing(start)
    }

    /// Takes all these ids of the last record's group, if that is faster than one by one, or none.
    fn take_spans(&mut self, _text: &[u8], _ids: &mut [Span]) -> bool {
        false
    }
}

pub(crate) struct Intake<'a> {
    syntax: &'a Syntax,
    pub batch: Batch,
    /// The series of the last id, if any id in the same frame and group belongs to it too.
    last_series: Option<u32>,
    frame: Frame,
    group: Vec<u8>,
    label: Vec<u8>,
    /// The end of that series' name, after its group and label.
    affixes: Vec<u8>,
    name: Vec<u8>,
}

impl<'a> Intake<'a> {
    pub(crate) fn new(syntax: &'a Syntax) -> Self {
        let largest = syntax.wrap.map_or(u64::MAX, |wrap| wrap - 1);
        let (batch, prefix, suffix, group, label, affixes, name) = Default::default();
        let frame = Frame { prefix, suffix, largest };
        Self { syntax, batch, last_series: None, frame, group, label, affixes, name }
    }

    pub(crate) fn clear(&mut self) {
        self.batch.clear();
        self.last_series = None;
    }

    /// Takes little-endian integers for as long as they need no check, and says how many.
    pub(crate) fn take_words(&mut self, words: &[[u8; 8]], are_signed: bool) -> usize {
        let Some(series) = self.last_series else { return 0 };
        let value = |word: &[u8; 8]| u64::from_le_bytes(*word);
        let plain = self.frame.largest.min(if are_signed { u64::MAX / 2 } else { u64::MAX });
        if self.syntax.wrap.is_some() {
            let count = words.iter().take_while(|word| value(word) <= plain).count();
            self.batch.lows_of(series, 0).extend(words[..count].iter().map(value));
            return count;
        }
        if words.iter().fold(0, |bits, word| bits | value(word)) <= plain {
            self.batch.lows_of(series, 0).extend(words.iter().map(value));
        } else {
            words.iter().for_each(|&word| self.batch.push(series, i64::from_le_bytes(word).into()));
        }
        words.len()
    }

    #[inline(never)]
    fn take_slowly(&mut self, record: Record<'_>) -> Result<(), Box<Fault>> {
        let (written, group, label) =
            (text_of(record.id), text_of(record.group), text_of(record.label));
        for part in [&group, &label] {
            if part.len() > MAX_ID_BYTES {
                return Err(Fault::TooLong(part.to_string()).into());
            } else if part.contains('\0') {
                return Err(Fault::Control(part.to_string()).into());
            }
        }
        let text = written.trim_start_matches('\u{feff}').trim();
        let id = self.syntax.parse(text)?;
        let (group, label) = (group.trim(), label.trim());
        SeriesName { group, label, prefix: id.prefix, suffix: id.suffix, restarts: 0 }
            .encode(&mut self.name);
        let series = self.batch.series_called(&self.name);
        self.batch.style(series).absorb(id.style);
        self.batch.push(series, id.value);
        if let Some((before, after)) = id.frame.filter(|_| text.as_bytes() == record.id) {
            self.last_series = Some(series);
            record.id[..before].clone_into(&mut self.frame.prefix);
            record.id[record.id.len() - after..].clone_into(&mut self.frame.suffix);
            record.group.clone_into(&mut self.group);
            record.label.clone_into(&mut self.label);
            self.name[group.len() + label.len() + 2..].clone_into(&mut self.affixes);
        }
        Ok(())
    }

    /// The series of an id in the last frame but in another group, if that needs no cleaning.
    #[inline(never)]
    fn change_group(&mut self, Record { group, label, .. }: Record<'_>) -> Option<u32> {
        let is_clean = |text: &[u8]| {
            text.len() <= MAX_ID_BYTES
                && text.iter().all(|byte| matches!(byte, b' '..=b'~'))
                && text.trim_ascii().len() == text.len()
        };
        if !is_clean(group) || !is_clean(label) {
            return None;
        }
        self.name.clear();
        for part in [group, b"\0", label, b"\0", &self.affixes] {
            self.name.extend_from_slice(part);
        }
        group.clone_into(&mut self.group);
        label.clone_into(&mut self.label);
        self.last_series = Some(self.batch.series_called(&self.name));
        self.last_series
    }

    #[inline]
    fn widen(&mut self, series: u32, width: usize) {
        let style = self.batch.style(series);
        style.width = style.width.max(width as u16);
    }
}

impl Sink for Intake<'_> {
    #[inline(always)]
    fn take(&mut self, record: Record<'_>) -> Result<(), Box<Fault>> {
        // Comparing empty slices would still cost a call.
        let same = |a: &[u8], b: &[u8]| a.len() == b.len() && (a.is_empty() || a == b);
        if let Some(last) = self.last_series
            && let Some((value, width)) = self.frame.read(record.id)
            && let Some(series) =
                match same(record.group, &self.group) && same(record.label, &self.label) {
                    true => Some(last),
                    false => self.change_group(record),
                }
        {
            self.widen(series, width);
            self.batch.lows_of(series, 0).push(value);
            return Ok(());
        }
        self.take_slowly(record)
    }

    fn take_lines(&mut self, text: &[u8], start: usize) -> Taken {
        let Some(series) = self.last_series else {
            return Taken::nothing(start);
        };
        let taken = framed_lines(text, start, &self.frame, self.batch.lows_of(series, 0));
        self.widen(series, taken.width);
        taken
    }

    fn take_spans(&mut self, text: &[u8], ids: &mut [Span]) -> bool {
        let Some(series) = self.last_series else { return false };
        let width = framed_spans(text, ids, &self.frame, self.batch.lows_of(series, 0));
        width.inspect(|&width| self.widen(series, width)).is_some()
    }
}

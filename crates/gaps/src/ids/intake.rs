//! From records to a batch. Most ids look like a recent one, and take a short way.

use super::guide::Guide;
use super::syntax::MAX_ID_BYTES;
use super::{Batch, Fault, SeriesName, Style, Syntax};
use crate::kernel::{Frame, Span, Taken, framed_lines, framed_spans};
use crate::time::{KnownDays, Stamp};

/// One id as the input spells it, with what sets its series apart.
#[derive(Clone, Copy, Default)]
pub(crate) struct Record<'a> {
    pub id: &'a [u8],
    pub group: &'a [u8],
    pub label: &'a [u8],
    /// The cell that should rise with the ids, which only an examination looks at.
    pub order: &'a [u8],
}

/// So many ways of writing ids may take turns in the input, and still take the short way.
const MOST_HABITS: usize = 256;
/// Where the guide is wrong, only the first so many habits are tried.
const MOST_HABITS_TRIED: usize = 16;
const IDS_BETWEEN_PROBES: usize = 8;

pub(crate) struct Intake<'a> {
    syntax: &'a Syntax,
    pub batch: Batch,
    /// Those from `known` on are out of use, and kept for their memory.
    habits: Vec<Habit>,
    known: usize,
    /// The habit of the last id that had one.
    last: usize,
    guide: Guide,
    /// The series, the padded width and the value of some ids, until all are known to be good.
    staged: Vec<(u32, u32, u64)>,
    days: KnownDays,
    name: Vec<u8>,
}

/// A way of writing ids that has been seen in this batch.
#[derive(Default)]
struct Habit {
    /// Any digits in this frame are an id. With a clock, any plain time is, and it is unused.
    frame: Frame,
    /// The series with which it last came, and that series' name: the group and the label, each
    /// with a zero byte after it, and then the `affixes`.
    series: u32,
    name: Vec<u8>,
    group_length: usize,
    label_length: usize,
    affixes: Vec<u8>,
}

impl<'a> Intake<'a> {
    pub(crate) fn new(syntax: &'a Syntax) -> Self {
        let (batch, habits, staged, days, name) = Default::default();
        let guide = Guide::new();
        Self { syntax, batch, habits, known: 0, last: 0, guide, staged, days, name }
    }

    pub(crate) fn clear(&mut self) {
        self.batch.clear();
        self.known = 0;
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, record: Record<'_>) -> Result<(), Box<Fault>> {
        if self.known == 1
            && self.syntax.clock.is_none()
            && let [habit, ..] = &mut self.habits[..]
            && let Some((value, width)) = habit.frame.read(record.id)
            && (habit.has_group_of(record)
                || habit.change_group(record, &mut self.batch, &mut self.name).is_some())
        {
            self.batch.style(habit.series).absorb_width(width);
            self.batch.lows_of(habit.series, 0).push(value);
            return Ok(());
        }
        self.take_any(record).map(drop)
    }

    /// Takes `record`, and returns its series in the batch and its value.
    #[inline(never)]
    pub(crate) fn take_any(&mut self, record: Record<'_>) -> Result<(u32, i128), Box<Fault>> {
        self.take_by_habit(record).map_or_else(|| self.take_slowly(record), Ok)
    }

    /// Takes as many whole lines from `start` on as follow the last record's habit.
    pub(crate) fn take_lines(&mut self, text: &[u8], start: usize) -> Taken {
        let Some(&Habit { series, .. }) = self.last_counter() else {
            return Taken::nothing(start);
        };
        let frame = &self.habits[self.last].frame;
        let taken = framed_lines(text, start, frame, self.batch.lows_of(series, 0));
        self.widen(series, taken.width);
        taken
    }

    /// Takes all these `ids` of the last record's group if they follow habits, and else none.
    pub(crate) fn take_spans(&mut self, text: &[u8], ids: &mut [Span]) -> bool {
        let Some(&Habit { series, .. }) = self.last_habit() else { return false };
        let Some(clock) = &self.syntax.clock else {
            let habit = &self.habits[self.last];
            let follows =
                |&(start, end): &Span| habit.frame.read_within(text, start, end).is_some();
            // A few ids show whether series take turns.
            if self.known > 1 && !ids.iter().step_by(IDS_BETWEEN_PROBES).all(follows) {
                return self.take_mixed_spans(text, ids).is_some();
            }
            let width = framed_spans(text, ids, &habit.frame, self.batch.lows_of(series, 0));
            return width.inspect(|&width| self.widen(series, width)).is_some();
        };
        let mut days = std::mem::take(&mut self.days);
        let taken = self.take_times(
            ids.len(),
            #[inline(always)]
            |index| clock.read_quickly(&text[ids[index].0..ids[index].1], &mut days),
        );
        self.days = days;
        if taken < ids.len() {
            let lows = self.batch.lows_of(series, 0);
            lows.truncate(lows.len() - taken);
        }
        taken == ids.len()
    }

    fn take_mixed_spans(&mut self, text: &[u8], ids: &[Span]) -> Option<()> {
        self.staged.clear();
        for &(start, end) in ids {
            let (index, value, width) = self.find_habit(text, start, end)?;
            self.staged.push((self.habits[index].series, width as u32, value));
        }
        for &(series, width, value) in &self.staged {
            self.batch.style(series).absorb_width(width as usize);
            self.batch.lows_of(series, 0).push(value);
        }
        Some(())
    }

    /// The habit that the id `text[start..end]` follows, with its value and its padded width.
    #[inline(always)]
    fn find_habit(&self, text: &[u8], start: usize, end: usize) -> Option<(usize, u64, usize)> {
        let habits = &self.habits[..self.known];
        let likely = self.guide.guess(&text[start..]);
        if let Some(habit) = habits.get(likely)
            && let Some((value, width)) = habit.frame.read_within(text, start, end)
        {
            return Some((likely, value, width));
        }
        habits.iter().take(MOST_HABITS_TRIED).enumerate().find_map(|(index, habit)| {
            habit.frame.read_within(text, start, end).map(|(value, width)| (index, value, width))
        })
    }

    /// Takes times of the last record's series for as long as they are plain and from 1970 on, and
    /// says how many. `time` gives each of the `count`.
    #[inline]
    pub(crate) fn take_times(
        &mut self,
        count: usize,
        mut time: impl FnMut(usize) -> Option<Stamp>,
    ) -> usize {
        let (Some(&Habit { series, .. }), Some(clock)) = (self.last_habit(), &self.syntax.clock)
        else {
            return 0;
        };
        let mut timing = std::mem::take(&mut self.batch.timing);
        let mut styles = Style::default();
        let lows = self.batch.lows_of(series, 0);
        let known = lows.len();
        for index in 0..count {
            let Some(stamp) = time(index) else { break };
            let Some((slot, style)) = clock.place(stamp, &mut timing) else { break };
            let Ok(slot) = u64::try_from(slot) else { break };
            lows.push(slot);
            styles.absorb(style);
        }
        let taken = lows.len() - known;
        self.batch.style(series).absorb(styles);
        self.batch.timing = timing;
        taken
    }

    /// Takes integers of the last record's series for as long as they need no check, and says how
    /// many.
    pub(crate) fn take_numbers(&mut self, numbers: &[i64], are_signed: bool) -> usize {
        let Some(&Habit { series, ref frame, .. }) = self.last_counter() else { return 0 };
        let bits = |number: &i64| number.cast_unsigned();
        let plain = frame.largest.min(if are_signed { u64::MAX / 2 } else { u64::MAX });
        if self.syntax.wrap.is_some() {
            let count = numbers.iter().take_while(|number| bits(number) <= plain).count();
            self.batch.lows_of(series, 0).extend(numbers[..count].iter().map(bits));
            return count;
        }
        if numbers.iter().fold(0, |all, number| all | bits(number)) <= plain {
            self.batch.lows_of(series, 0).extend(numbers.iter().map(bits));
        } else {
            numbers.iter().for_each(|&number| self.batch.push(series, number.into()));
        }
        numbers.len()
    }

    #[inline(always)]
    fn last_habit(&self) -> Option<&Habit> {
        self.habits[..self.known].get(self.last)
    }

    #[inline(always)]
    fn last_counter(&self) -> Option<&Habit> {
        self.last_habit().filter(|_| self.syntax.clock.is_none())
    }

    /// Takes `record` if it follows a habit.
    #[inline(always)]
    fn take_by_habit(&mut self, record: Record<'_>) -> Option<(u32, i128)> {
        let (index, value, style) = match &self.syntax.clock {
            _ if self.known == 0 => return None,
            Some(clock) => {
                let stamp = clock.read_quickly(record.id, &mut self.days)?;
                let (value, style) = clock.place(stamp, &mut self.batch.timing)?;
                (0, value, style)
            }
            None => {
                let (index, value, width) = self.find_habit(record.id, 0, record.id.len())?;
                (index, value.into(), Style { width: width as u16, ..Style::default() })
            }
        };
        let habit = &mut self.habits[index];
        if !habit.has_group_of(record) {
            habit.change_group(record, &mut self.batch, &mut self.name)?;
        }
        self.last = index;
        self.batch.style(habit.series).absorb(style);
        self.batch.push(habit.series, value);
        Some((habit.series, value))
    }

    #[inline(never)]
    fn take_slowly(&mut self, record: Record<'_>) -> Result<(u32, i128), Box<Fault>> {
        let written = String::from_utf8_lossy(record.id);
        let group = String::from_utf8_lossy(record.group);
        let label = String::from_utf8_lossy(record.label);
        for part in [&group, &label] {
            if part.len() > MAX_ID_BYTES {
                return Err(Fault::TooLong(part.to_string()).into());
            } else if part.contains('\0') {
                return Err(Fault::Control(part.to_string()).into());
            }
        }
        let text = written.trim_start_matches('\u{feff}').trim();
        let id = self.syntax.parse(text)?;
        if let (Some(clock), Some(stamp)) = (&self.syntax.clock, id.stamp) {
            clock.observe(stamp, &mut self.batch.timing);
        }
        let group = group.trim();
        let label = label.trim();
        SeriesName { group, label, prefix: id.prefix, suffix: id.suffix, restarts: 0 }
            .encode(&mut self.name);
        let series = self.batch.series_called(&self.name);
        self.batch.style(series).absorb(id.style);
        self.batch.push(series, id.value);
        let is_bare_time = self.syntax.clock.is_some() && id.prefix.len() + id.suffix.len() == 0;
        let frame = id.frame.or(is_bare_time.then_some((0, 0)));
        if let Some((before, after)) = frame.filter(|_| text.as_bytes() == record.id) {
            self.last = if is_bare_time { 0 } else { self.known.min(MOST_HABITS - 1) };
            self.known = self.known.max(self.last + 1);
            if self.habits.len() < self.known {
                self.habits.push(Habit::default());
            }
            let habit = &mut self.habits[self.last];
            habit.frame.prefix.set(&record.id[..before]);
            habit.frame.suffix.set(&record.id[record.id.len() - after..]);
            habit.frame.largest = self.syntax.wrap.map_or(u64::MAX, |wrap| wrap - 1);
            habit.series = series;
            habit.name.clone_from(&self.name);
            habit.group_length = group.len();
            habit.label_length = label.len();
            self.name[group.len() + label.len() + 2..].clone_into(&mut habit.affixes);
            self.guide.learn(self.last, |index| &self.habits[index].frame.prefix);
        }
        Ok((series, id.value))
    }

    #[inline]
    fn widen(&mut self, series: u32, width: usize) {
        self.batch.style(series).absorb_width(width);
    }
}

impl Habit {
    #[inline(always)]
    fn has_group_of(&self, Record { group, label, .. }: Record<'_>) -> bool {
        // Comparing empty slices would still cost a call.
        (group.len(), label.len()) == (self.group_length, self.label_length)
            && (group.is_empty() || self.name.starts_with(group))
            && (label.is_empty() || self.name[group.len() + 1..].starts_with(label))
    }

    /// Moves to the group of `record`, if that can be read. `name` is scratch space.
    fn change_group(
        &mut self,
        record: Record<'_>,
        batch: &mut Batch,
        name: &mut Vec<u8>,
    ) -> Option<()> {
        let compose = |[group, label]: [&[u8]; 2], name: &mut Vec<u8>| {
            name.clear();
            name.extend_from_slice(group);
            name.push(0);
            if !label.is_empty() {
                name.extend_from_slice(label);
            }
            name.push(0);
            name.extend_from_slice(&self.affixes);
        };
        let mut parts = [record.group, record.label];
        compose(parts, name);
        // A name that is in the batch has been cleaned, so the same bytes need no cleaning.
        self.series = match batch.find_series(name) {
            Some(series) => series,
            None => {
                parts = [cleaned(record.group)?, cleaned(record.label)?];
                compose(parts, name);
                batch.series_called(name)
            }
        };
        std::mem::swap(&mut self.name, name);
        self.group_length = parts[0].len();
        self.label_length = parts[1].len();
        Some(())
    }
}

/// A group or a label without its outer spaces; `None` if anything else is wrong with it.
fn cleaned(part: &[u8]) -> Option<&[u8]> {
    let text = str::from_utf8(part).ok()?;
    (text.len() <= MAX_ID_BYTES && !text.contains('\0')).then(|| text.trim().as_bytes())
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::ids::Recipe;

    fn contents(batch: &Batch) -> Vec<(&[u8], Style, i128)> {
        let series: Vec<_> = batch.series().collect();
        let ids = batch.stretches().flat_map(|(index, base, lows)| {
            let (name, style) = series[index as usize];
            lows.iter().map(move |&low| (name, style, base + i128::from(low)))
        });
        ids.collect()
    }

    fn the_short_ways_agree(recipe: Recipe, id: impl Fn(&mut Rng) -> String) {
        let syntax = recipe.syntax().unwrap();
        let mut random = Rng::with_seed(1);
        let mut quick = Intake::new(&syntax);
        let mut slow = Intake::new(&syntax);
        for groups in [&[""][..], &["a", "b"], &["a", " a", "é"], &[""]] {
            quick.clear();
            slow.clear();
            for _ in 0..3000 {
                let id = id(&mut random);
                let group = random.choice(groups).unwrap().as_bytes();
                let record = Record { id: id.as_bytes(), group, ..Record::default() };
                assert_eq!(quick.take(record), slow.take_slowly(record).map(drop), "{id}");
            }
            assert!(quick.batch.len() > 1000);
            assert_eq!(contents(&quick.batch), contents(&slow.batch));
        }
    }

    #[test]
    fn counters_of_more_series_than_are_tried_in_turn() {
        for wrap in [None, Some(900)] {
            the_short_ways_agree(Recipe { wrap, ..Recipe::default() }, |random| {
                let prefix = random.choice(["", "-", "+", " ", "A", "A-", "A-7-", "B/"]).unwrap();
                let suffix = random.choice(["", "", "x", "xa", ".mp4", ".0"]).unwrap();
                format!("{prefix}{:01$}{suffix}", random.u32(..1000), random.usize(..5))
            });
        }
    }

    #[test]
    fn spans_of_series_that_take_turns_are_taken_all_or_none() {
        let syntax = Recipe::default().syntax().unwrap();
        let mut random = Rng::with_seed(2);
        let prefixes = ["", "A", "CN-", "INV-2025-", "INV-2026-", "a prefix of over 16 bytes/"];
        let mut taken = 0;
        for _ in 0..300 {
            let count = random.usize(1..5);
            let prefixes = random.choose_multiple(prefixes, count);
            let mut text = String::new();
            let mut spans = Vec::new();
            for _ in 0..60 {
                let start = text.len();
                let prefix = random.choice(&prefixes).unwrap();
                let suffix = if random.u8(..) == 0 { "x" } else { "" };
                text += &format!("{prefix}{:01$}{suffix}", random.u32(..1000), random.usize(..5));
                spans.push((start, text.len()));
            }
            let record = |&(start, end): &Span| Record {
                id: &text.as_bytes()[start..end],
                ..Record::default()
            };
            let mut quick = Intake::new(&syntax);
            let mut slow = Intake::new(&syntax);
            let (first, rest) = spans.split_at(20);
            first.iter().for_each(|span| quick.take(record(span)).unwrap());
            let is_taken = quick.take_spans(text.as_bytes(), &mut rest.to_vec());
            for span in if is_taken { &spans } else { first } {
                slow.take_slowly(record(span)).unwrap();
            }
            assert_eq!(contents(&quick.batch), contents(&slow.batch));
            taken += usize::from(is_taken);
        }
        assert!((150..300).contains(&taken), "{taken}");
    }

    #[test]
    fn times_and_dated_names() {
        for every in ["15min", "day", "month"] {
            let every = every.parse().ok();
            let tz = Some("Europe/Paris".to_owned());
            let tolerance = "2s".parse().ok();
            the_short_ways_agree(Recipe { every, tz, tolerance, ..Recipe::default() }, |random| {
                let prefix = random.choice(["", "", "", "backup-"]).unwrap();
                let time = random.choice(["", " 02:30:00", "T23:59:59Z", "T10:00", "7"]).unwrap();
                format!("{prefix}2026-03-{}{time}", random.u8(27..33))
            });
        }
    }
}

//! How a report takes in what should be there: its bounds, its hours, and its lists.

use std::collections::BTreeSet;

use hardnut_input::{Setting, message, quoted};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::bounds::{Bound, check_ascending};
use super::list_reader::{EntryReader, Purpose};
use super::lists::{Named, Target};
use super::{Report, repeated_times};
use crate::ids::{Style, Syntax, shape_of};
use crate::run::Run;
use crate::tape::Shelf;
use crate::time::{Hours, Part};
use crate::{Error, List, Summary};

/// No more shapes of ids are kept to tell an allowed id from a range, so that memory is bounded.
const MOST_SHAPES: usize = 4096;

/// Whether `bound` stands for the last period that has ended.
pub(super) fn is_now(bound: &str) -> bool {
    bound.trim().eq_ignore_ascii_case("now")
}

impl Report {
    /// Checks that the bounds ascend and name real series. If there are none, they make one.
    pub(super) fn read_bounds(
        &mut self,
        from: &[String],
        to: &[String],
        now: Option<Timestamp>,
        syntax: &Syntax,
    ) -> Result<(), Error> {
        for text in from {
            let (group, id) = self.group_in(text)?;
            self.from.add("from", Bound::parse("from", text, group, id, syntax)?)?;
        }
        for text in to {
            let bound = match self.group_in(text)? {
                (None, id) if is_now(id) => {
                    self.end_at(text, now.unwrap_or_else(Timestamp::now))?
                }
                (group, id) => Bound::parse("to", text, group, id, syntax)?,
            };
            self.to.add("to", bound)?;
        }
        if let (Some(first), Some(last)) = (self.from.iter().next(), self.to.iter().next())
            && self.seen.is_empty()
            && self.expected.is_none()
        {
            let named = if first.name().is_bare() { last } else { first };
            let mut tape = Shelf::new(&self.seen.bytes.scratch).writer();
            tape.begin_series(&named.name().encoded(), first.style)?;
            self.seen = tape.finish()?;
        }
        if from.is_empty() && to.is_empty() { Ok(()) } else { self.check_bounds() }
    }

    fn check_bounds(&self) -> Result<(), Error> {
        let firsts = self.from.iter().map(|bound| ("from", bound));
        let mut unused: Vec<_> = firsts.chain(self.to.iter().map(|bound| ("to", bound))).collect();
        let mut ascending = Ok(());
        self.for_each_name(|name, _| {
            unused.retain(|(_, bound)| !bound.applies_to(name));
            if let (Some(first), Some(last), Ok(())) =
                (self.from.of(name), self.to.of(name), &ascending)
            {
                ascending = check_ascending(first, last);
            }
        })?;
        // A counter that wraps may end below its start.
        ascending.or_else(|error| self.summary.recipe.wrap.map(drop).ok_or(error))?;
        let cause = "no series is written like this; give one of the ids, or a bare number";
        unused
            .first()
            .map_or(Ok(()), |(option, bound)| Err(Error::option(option, &bound.text, cause)))
    }

    /// The group that `bound` names before an `=`, if there is such a group, and the rest of it.
    fn group_in<'a>(&self, bound: &'a str) -> Result<(Option<String>, &'a str), Error> {
        let cut = bound.rsplit_once('=').filter(|_| self.summary.recipe.by.is_some());
        let Some((typed, id)) = cut else { return Ok((None, bound)) };
        let tight = |group: &str| group.trim().replace(", ", ",");
        let mut found = None;
        self.for_each_name(|name, _| {
            found =
                found.take().or(Some(name.shown_group()).filter(|it| tight(it) == tight(typed)));
        })?;
        Ok(if found.is_some() { (found, id) } else { (None, bound) })
    }

    /// The end of the range at `now`. The period that is under way is in it, but not due.
    fn end_at(&mut self, text: &str, now: Timestamp) -> Result<Bound, Error> {
        let cause = "that is a time, and the ids are no dates or times";
        let clock = self.clock.as_ref().ok_or_else(|| Error::option("to", text, cause))?;
        let is_placed = self.summary.recipe.tz.is_some() || self.styles()?.has_offset;
        let own_zone = if is_placed { TimeZone::UTC } else { TimeZone::system() };
        let slots = clock.slots_at(now, &own_zone);
        let [current, last] =
            slots.ok_or_else(|| Error::option("to", text, "it is beyond the calendar"))?;
        let first = current + 1 - i128::from(clock.every.stride());
        self.schedule.under_way = Some(Run { first, last, times: 1 });
        if !is_placed {
            let time = now.to_zoned_datetime(own_zone).strftime("%Y-%m-%d %H:%M %:z").to_string();
            self.summary.account.always_note([message!(
                "now is {time} on this machine; if the times are those of another zone, name it with ",
                Setting::named("tz")
            )]);
        }
        Ok(Bound::at(text, last))
    }

    /// What the rows of all series showed of their spelling.
    fn styles(&self) -> Result<Style, Error> {
        let mut styles = Style::default();
        self.for_each_name(|_, style| styles.absorb(style)).map(|()| styles)
    }

    pub(super) fn settle_times(&mut self, has_holidays: bool) -> Result<(), Error> {
        let recipe = &self.summary.recipe;
        let hours = Hours::of(&recipe.hours)?;
        let Some(clock) = &self.clock else {
            let has_date_part = recipe.keys().any(|key| Part::within(key).is_some());
            let options = [
                ("holidays", has_holidays),
                ("hours", hours.is_some()),
                ("tolerance", recipe.tolerance.is_some()),
                ("tz", recipe.tz.is_some() && !has_date_part),
            ];
            let idle = options.into_iter().find(|&(_, is_given)| is_given);
            return idle.map_or(Ok(()), |(option, _)| Err(Error::Needs(option, "every")));
        };
        if (has_holidays || hours.is_some()) && !clock.every.is_daily_or_finer() {
            let what = if has_holidays { "holidays" } else { "hours" };
            return Err(Error::option(
                "every",
                clock.every,
                format!("{what} apply only to days and less"),
            ));
        }
        let styles = self.styles()?;
        if clock.can_repeat() && styles.has_local_time {
            self.seen = repeated_times::spread(&self.seen, clock)?;
            let spread = self.expected.as_ref().map(|tape| repeated_times::spread(tape, clock));
            self.expected = spread.transpose()?;
        } else if styles.has_local_time && styles.has_offset {
            return Err(Error::ZoneUnclear);
        } else if hours.is_some() && styles.has_offset && recipe.tz.is_none() {
            return Err(Error::HoursNeedZone);
        }
        self.schedule.hours = hours.map(|hours| (hours, clock.clone()));
        Ok(())
    }

    pub(super) fn read_lists(
        &mut self,
        allow: Option<List>,
        voided: Option<List>,
        holidays: Option<List>,
        syntax: &Syntax,
    ) -> Result<(), Error> {
        let lists =
            [(allow, Purpose::Allow), (voided, Purpose::Voided), (holidays, Purpose::Holidays)];
        for (list, purpose) in lists {
            let Some(list) = list else { continue };
            let mut shapes = BTreeSet::new();
            self.for_each_name(|name, _| {
                if shapes.len() < MOST_SHAPES {
                    shapes.insert(shape_of(&[name.prefix, "0", name.suffix].concat()));
                }
            })?;
            let list = self.summary.admit(list, purpose.setting())?;
            let Summary { recipe, account, tape, .. } = &mut self.summary;
            let reader = EntryReader { recipe, syntax, shapes: &shapes };
            reader.read(list, purpose, &mut self.lists, account, tape.bytes.scratch.budget())?;
        }
        self.lists.sort();
        self.note_unused_entries()
    }

    /// An entry that applies to no series is most likely misspelt, or from another file.
    fn note_unused_entries(&mut self) -> Result<(), Error> {
        for (setting, list) in [("allow", &self.lists.allowed), ("voided", &self.lists.voided)] {
            let is_general = |target: &&Target| {
                target.group.is_none()
                    && target.series == Named::Affixes(String::new(), String::new())
            };
            let mut unused: BTreeSet<&Target> =
                list.targets().filter(|it| !is_general(it)).collect();
            if unused.is_empty() {
                continue;
            }
            let has_groups = self.summary.recipe.by.is_some();
            self.for_each_name(|name, _| {
                let group = has_groups.then(|| name.shown_group());
                for target in Target::all_for(name, group.as_deref()) {
                    unused.remove(&target);
                }
            })?;
            let Some(Target { series, group }) = unused.first() else { continue };
            let name = quoted(&match series {
                Named::Affixes(prefix, suffix) => format!("{prefix}#{suffix}"),
                Named::Title(title, _) => title.clone(),
            });
            let place = group
                .as_ref()
                .map(|it| format!(" in the group {}", quoted(it)))
                .unwrap_or_default();
            let setting = Setting::named(setting);
            let note =
                message!(setting, " lists ids like {name}{place}, but no series is written so");
            self.summary.account.always_note([note]);
        }
        Ok(())
    }
}

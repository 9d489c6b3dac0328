//! The first and the last id that should be there, for all series or for some.

use hardnut_input::quoted;

use crate::Error;
use crate::ids::{SeriesName, Style, Syntax};

/// One end of a range: of every series if it is a bare number, and else of its own.
pub(super) struct Bound {
    /// As it was given.
    pub text: String,
    /// The only group that it applies to, as that is shown.
    group: Option<String>,
    prefix: String,
    suffix: String,
    pub value: i128,
    pub style: Style,
}

/// All the first ids, or all the last.
#[derive(Default)]
pub(super) struct Bounds(Vec<Bound>);

impl Bound {
    /// `text` is an `id`, or a `group`, `=` and an id.
    pub(super) fn parse(
        option: &'static str,
        text: &str,
        group: Option<String>,
        id: &str,
        syntax: &Syntax,
    ) -> Result<Self, Error> {
        let parsed = syntax.parse_bound(id.trim());
        let (id, last) = parsed.map_err(|fault| Error::option(option, text, fault.problem()))?;
        Ok(Self {
            text: text.to_owned(),
            group,
            prefix: id.prefix.to_owned(),
            suffix: id.suffix.to_owned(),
            value: if option == "to" { last } else { id.value },
            style: id.style,
        })
    }

    /// That of every series, at this `value`.
    pub(super) fn at(text: &str, value: i128) -> Self {
        let (group, prefix, suffix, style) = Default::default();
        Self { text: text.to_owned(), group, prefix, suffix, value, style }
    }

    pub(super) fn name(&self) -> SeriesName<'_> {
        SeriesName { prefix: &self.prefix, suffix: &self.suffix, ..SeriesName::default() }
    }

    pub(super) fn applies_to(&self, series: &SeriesName<'_>) -> bool {
        (self.name().is_bare() || (self.prefix == series.prefix && self.suffix == series.suffix))
            && self.group.as_ref().is_none_or(|group| *group == series.shown_group())
    }
}

impl Bounds {
    pub(super) fn add(&mut self, option: &'static str, bound: Bound) -> Result<(), Error> {
        let is_rival = |it: &&Bound| (it.name(), &it.group) == (bound.name(), &bound.group);
        if let Some(rival) = self.0.iter().find(is_rival) {
            let cause = format!("{} bounds the same series; give one of them", quoted(&rival.text));
            return Err(Error::option(option, &bound.text, cause));
        }
        self.0.push(bound);
        Ok(())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Bound> {
        self.0.iter()
    }

    /// The one that names `series` most closely.
    pub(super) fn of(&self, series: &SeriesName<'_>) -> Option<&Bound> {
        let closeness = |bound: &&Bound| (bound.group.is_some(), !bound.name().is_bare());
        self.iter().filter(|bound| bound.applies_to(series)).max_by_key(closeness)
    }
}

/// Fails unless `first` comes no later than `last`.
pub(super) fn check_ascending(first: &Bound, last: &Bound) -> Result<(), Error> {
    if first.value <= last.value {
        return Ok(());
    }
    let cause = format!("it lies beyond {}, where the range ends", quoted(&last.text));
    Err(Error::option("from", &first.text, cause))
}

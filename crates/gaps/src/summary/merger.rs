//! Adding summaries up, and refusing those that would not add up exactly.

use hardnut_input::{Setting, Source, message, printable, quoted};

use super::format::ChunkReader;
use crate::Error;
use crate::ids::{Recipe, SeriesName, digit_runs, natural_order};
use crate::read::Account;
use crate::spill::Scratch;
use crate::tape::{Shelf, Tape};

pub(super) struct Merger {
    pub recipe: Recipe,
    /// The summary from which the recipe took its options.
    model: Option<String>,
    /// Whether the hours were given, and so replace those of the summaries.
    has_own_hours: bool,
    shelf: Shelf,
}

impl Merger {
    pub(super) fn new(recipe: Recipe, scratch: &Scratch) -> Self {
        let has_own_hours = !recipe.hours.is_empty();
        Self { recipe, model: None, has_own_hours, shelf: Shelf::new(scratch) }
    }

    /// Takes over the whole recipe of a summary, and none of its ids.
    pub(super) fn impose(&mut self, source: Source) -> Result<(), Error> {
        let file = source.name().to_owned();
        let recipe = ChunkReader::open(source).map_err(|error| blame(&file, error))?.1.recipe;
        self.agree(&file, &recipe)?;
        let date_format = self.recipe.date_format.take().or(recipe.date_format.clone());
        let column = self.recipe.column.take();
        let hours = std::mem::take(&mut self.recipe.hours);
        let told =
            std::mem::replace(&mut self.recipe, Recipe { column, date_format, hours, ..recipe });
        self.recipe.adopt_habits(&told);
        Ok(())
    }

    pub(super) fn add_summary(
        &mut self,
        source: Source,
        account: &mut Account,
    ) -> Result<(), Error> {
        let file = source.name().to_owned();
        let read = || {
            let (reader, header) = ChunkReader::open(source)?;
            Ok((header, reader.copy_tape(self.shelf.spool())?))
        };
        let (header, tape) = read().map_err(|error| blame(&file, error))?;
        for (total, rows) in [
            (&mut account.skipped, header.skipped),
            (&mut account.passed_over, header.passed_over),
            (&mut account.filtered, header.filtered),
            (&mut account.blank, header.blank),
            (&mut account.ignored, header.ignored),
        ] {
            *total = total.saturating_add(rows);
        }
        // Without ids it adds up with anything, whatever it could or could not infer.
        if tape.is_empty() {
            return Ok(());
        }
        let numbers_only =
            header.recipe.numbers_only && (self.model.is_none() || self.recipe.numbers_only);
        self.agree(&file, &header.recipe)?;
        self.recipe.numbers_only = numbers_only;
        self.recipe.counters.absorb(header.recipe.counters);
        self.recipe.signs.absorb(&header.recipe.signs);
        let rows = self.inspect(&file, &tape).map_err(|error| blame(&file, error))?;
        account.rows = account.rows.checked_add(rows).ok_or(Error::TooManyRows)?;
        self.add_tape(tape)
    }

    pub(super) fn add_tape(&mut self, tape: Tape) -> Result<(), Error> {
        if self.recipe.wrap.or(self.recipe.restart).is_some() {
            self.shelf.keep_series_apart();
        }
        self.shelf.push(tape)
    }

    pub(super) fn finish(self) -> Result<(Recipe, Tape), Error> {
        let tape = self.shelf.merged()?;
        check_signs(&tape, &self.recipe)?;
        Ok((self.recipe, tape))
    }

    /// The first summary supplies the options that were not given; all must then have the same.
    fn agree(&mut self, file: &str, theirs: &Recipe) -> Result<(), Error> {
        theirs.check().map_err(|_| blame(file, Error::Malformed))?;
        if self.model.is_none() {
            self.recipe.adopt(theirs);
        }
        if let Some([ours, theirs]) = self.recipe.difference(theirs) {
            let other = match &self.model {
                Some(model) => format!("{} was made", printable(model)),
                None => "this run is".to_owned(),
            };
            let cause = message!(
                "this summary was made with other options: with ",
                theirs,
                ", while {other} with ",
                ours,
                "; save all with the same options, or with ",
                Setting::named("like")
            );
            return Err(Error::in_file(file, cause));
        }
        if self.recipe.hours.is_empty() {
            self.recipe.hours = theirs.hours.clone();
        } else if !self.has_own_hours && ![&[][..], &self.recipe.hours].contains(&&theirs.hours[..])
        {
            let hours = Setting::named("hours");
            let cause =
                message!("this summary has other hours than the rest; say which with ", hours);
            return Err(Error::in_file(file, cause));
        }
        self.recipe.adopt_habits(theirs);
        self.recipe.column = self.recipe.column.take().or(theirs.column.clone());
        self.model.get_or_insert_with(|| file.to_owned());
        Ok(())
    }

    /// Checks that the tape is well formed and splits its ids as the recipe does; counts its rows.
    fn inspect(&mut self, file: &str, tape: &Tape) -> Result<u64, Error> {
        let mut cursor = tape.cursor();
        let mut previous = Vec::new();
        let mut rows = 0u64;
        while let Some(heading) = cursor.next_series()? {
            let name = SeriesName::decode(&heading.name)?;
            if natural_order(&previous, &heading.name).is_ge() || name.encoded() != heading.name {
                return Err(Error::Malformed);
            }
            let mut example = None;
            while let Some(run) = cursor.next_run()? {
                let count =
                    u64::try_from(run.len()).ok().and_then(|ids| ids.checked_mul(run.times));
                rows = count.and_then(|count| rows.checked_add(count)).ok_or(Error::Malformed)?;
                example.get_or_insert(run.first.unsigned_abs());
            }
            let counter = example.ok_or(Error::Malformed)?;
            let width = heading.style.width.into();
            if !name.is_bare() && self.has_inferred_counters() {
                let id = format!("{}{counter:0width$}{}", name.prefix, name.suffix);
                self.check_counter(file, &id, name.prefix.len())?;
            }
            previous = heading.name;
        }
        Ok(rows)
    }

    /// Whether the runs of decimal digits in a name and a value show which of them was chosen.
    fn has_inferred_counters(&self) -> bool {
        let Recipe { counter, every, radix, ignore_suffix, .. } = self.recipe;
        counter.is_none() && every.is_none() && radix.is_none() && !ignore_suffix
    }

    fn check_counter(&mut self, file: &str, id: &str, start: usize) -> Result<(), Error> {
        let runs = digit_runs(id);
        self.recipe.counters.pin(runs.len());
        if runs[self.recipe.counters.pick(id, &runs)].start == start {
            return Ok(());
        }
        let cause = message!(
            "this summary was made with other options: it takes another run of the digits in ",
            quoted(id),
            " for the counter; save all with the same ",
            Setting::named("counter"),
            ", or with ",
            Setting::named("like")
        );
        Err(Error::in_file(file, cause))
    }
}

/// A part without positive ids takes their minus sign for a hyphen.
fn check_signs(tape: &Tape, recipe: &Recipe) -> Result<(), Error> {
    let mut cursor = tape.cursor();
    while !recipe.signs.is_empty()
        && let Some(heading) = cursor.next_series()?
    {
        let name = SeriesName::decode(&heading.name)?;
        if recipe.signs.before_minus(name.prefix).is_some() {
            let title = quoted(&name.title());
            return Err(Error::ReadingUnclear {
                doubt: format!("only some summaries take the hyphen in {title} for a minus sign"),
                choices: vec![message!(Setting::named("like"), " when they are saved")],
            });
        }
    }
    Ok(())
}

fn blame(file: &str, error: Error) -> Error {
    match error {
        Error::Malformed => {
            let save = Setting::named("save");
            let cause = message!("this summary is damaged or cut short; make it again with ", save);
            Error::in_file(file, cause)
        }
        error => error,
    }
}

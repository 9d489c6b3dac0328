//! From the flags of a request to its answer.

use hardnut_gaps::{List, Reading, Scope, Summary, Unread, check_order, fetch_rows};
use hardnut_input::Metered;

use super::found::{Found, Listing};
use super::{Account, Gaps, GapsError, Report};
use crate::{Budget, Error, FileError, Files, Format, Request};

impl Request for Gaps {
    type Answer = Found;

    const FORMATS: &'static [Format] =
        &[Format::Text, Format::Json, Format::Csv, Format::Ids, Format::Xlsx];

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Found, Error> {
        hardnut_budget::stop_watching_process(budget);
        let files = &Metered::new(files, budget);
        self.check()?;
        let reading = self.reading()?;
        let scope = self.scope(files)?;
        // An input of this name is read as a summary, so the new one holds all that it held.
        let draft = self.save.as_deref().map(|name| match name.ends_with(".gaps") {
            true => files.update(name),
            false => files.create(name),
        });
        let draft = draft.transpose()?;
        let summary = match Summary::read(&self.inputs(), files, &reading, budget) {
            Ok(summary) => summary,
            Err(Unread { error, account, .. }) => return self.cut_short(error, &account),
        };
        let report = (!self.save_only).then(|| self.report(summary.clone(), scope, files));
        let report = match report.transpose() {
            Ok(report) => report,
            Err(error) => return self.cut_short(error, summary.account()),
        };
        if let (Some(name), Some(mut draft)) = (&self.save, draft) {
            match summary.save(name, &mut draft) {
                Ok(()) => draft.commit()?,
                Err(error) => return self.cut_short(error, summary.account()),
            }
        }
        Ok(Found::new(summary, report, self.listing(), self.question()))
    }

    /// A workpaper shows the rows, and the hash of each input.
    fn answer_for(
        &self,
        format: Format,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<Found, Error> {
        match format {
            Format::Xlsx if !self.save_only => {
                Self { rows: true, ..self.clone() }.answer(files, budget)
            }
            _ => self.answer(files, budget),
        }
    }
}

impl Gaps {
    /// The files, or else stdin, unless only the names in folders are asked for.
    fn inputs(&self) -> Vec<String> {
        let is_stdin = self.files.is_empty() && self.names.is_empty();
        if is_stdin { vec!["-".to_owned()] } else { self.files.clone() }
    }

    fn wants_rows(&self) -> bool {
        self.rows || !self.show.is_empty()
    }

    fn check(&self) -> Result<(), GapsError> {
        let lists = [&self.expected, &self.allow, &self.voided, &self.holidays, &self.like];
        let inputs = self.inputs();
        let from_stdin = inputs.iter().chain(lists.into_iter().flatten()).filter(|it| *it == "-");
        let needs = [
            ("save-only", self.save_only, "save", &self.save),
            ("expected-sheet", self.expected_sheet.is_some(), "expected", &self.expected),
            ("allow-sheet", self.allow_sheet.is_some(), "allow", &self.allow),
            ("voided-sheet", self.voided_sheet.is_some(), "voided", &self.voided),
            ("holidays-sheet", self.holidays_sheet.is_some(), "holidays", &self.holidays),
        ];
        let conflicts = [
            ("save-only", "fail", self.save_only && self.fail),
            ("save-only", "rows", self.save_only && self.wants_rows()),
            ("save-only", "order-by", self.save_only && self.order_by.is_some()),
            ("names", "input-format", !self.names.is_empty() && self.input_format.is_some()),
        ];
        if let Some(&(option, _, other, _)) = needs.iter().find(|it| it.1 && it.3.is_none()) {
            Err(GapsError::Needs(option, other))
        } else if let Some(&(one, other, _)) = conflicts.iter().find(|it| it.2) {
            Err(GapsError::Conflict(one, other))
        } else if from_stdin.count() > 1 {
            Err(GapsError::File(FileError::invalid("stdin", "it can be read only once")))
        } else if self.save.as_deref() == Some("-") {
            Err(GapsError::File(FileError::invalid("-", "a summary needs a file of its own")))
        } else {
            Ok(())
        }
    }

    fn reading(&self) -> Result<Reading, Error> {
        let mut reading = Reading::default();
        reading.input_format = self.input_format.as_deref().map(str::parse).transpose()?;
        reading.sheet = self.sheet.clone();
        reading.table = self.table.clone();
        reading.names = self.names.clone();
        reading.encoding = self.encoding.clone();
        let delimiter = self.delimiter.as_deref().map(str::parse).transpose();
        reading.delimiter = delimiter.map_err(|it| Error::invalid(it).blaming("delimiter"))?;
        reading.column = self.column.clone();
        reading.time_column = self.time_column.clone();
        reading.by = self.more_by.after(&self.by);
        reading.pattern = self.pattern.clone();
        reading.conditions = self.r#where.clone();
        reading.ignored_rows = self.ignore_row.clone();
        reading.skip_blank = self.skip_blank;
        reading.skip_bad = self.skip_bad;
        reading.counter = self.counter;
        reading.radix = self.radix;
        reading.ignore_suffix = self.ignore_suffix;
        reading.one_series = self.one_series;
        reading.step = self.step;
        reading.wrap = self.wrap;
        reading.restart = self.restart;
        reading.every = self.every.as_deref().map(str::parse).transpose()?;
        reading.tolerance = self.tolerance.as_deref().map(str::parse).transpose()?;
        reading.hours = self.hours.clone();
        reading.tz = self.tz.clone();
        reading.date_format = self.date_format.clone();
        reading.order_by = self.order_by.clone();
        reading.keeps_rows = self.wants_rows();
        reading.is_part = self.save_only || self.expected.is_some();
        reading.like = self.like.clone();
        Ok(reading)
    }

    fn scope(&self, files: &dyn Files) -> Result<Scope, Error> {
        let open = |name: &Option<String>, sheet: &Option<String>| {
            let source = name.as_deref().map(|name| files.open(name)).transpose();
            source.map(|source| source.map(|source| List { source, sheet: sheet.clone() }))
        };
        let mut scope = Scope::default();
        scope.from = self.more_from.after(&self.from);
        scope.to = self.more_to.after(&self.to);
        scope.allow = open(&self.allow, &self.allow_sheet)?;
        scope.voided = open(&self.voided, &self.voided_sheet)?;
        scope.holidays = open(&self.holidays, &self.holidays_sheet)?;
        scope.expected = open(&self.expected, &self.expected_sheet)?;
        Ok(scope)
    }

    fn report(
        &self,
        mut summary: Summary,
        scope: Scope,
        files: &dyn Files,
    ) -> Result<Report, GapsError> {
        check_order(&mut summary, files)?;
        let mut report = Report::new(summary, scope)?;
        // A heading may itself hold a comma.
        let columns = &report.summary().account().columns;
        let is_heading = |name: &str| columns.iter().any(|it| it.eq_ignore_ascii_case(name.trim()));
        let names = |list: &String| match is_heading(list) {
            true => vec![list.clone()],
            false => list.split(',').map(str::to_owned).collect(),
        };
        let shown: Vec<String> = self.show.iter().flat_map(names).collect();
        fetch_rows(&mut report, files, &shown, !self.allow_duplicates)?;
        Ok(report)
    }

    fn listing(&self) -> Listing {
        Listing {
            max_ranges: self.max_ranges,
            max_series: self.max_series,
            strip: self.strip.map(std::num::NonZeroUsize::get),
            allow_duplicates: self.allow_duplicates,
            fail: self.fail,
            stats: self.stats,
        }
    }

    fn cut_short(&self, error: GapsError, account: &Account) -> Result<Found, Error> {
        match error {
            GapsError::Stopped(stop) => {
                Ok(Found::stopped(stop, account.clone(), self.listing(), self.question()))
            }
            error => Err(error.into()),
        }
    }
}

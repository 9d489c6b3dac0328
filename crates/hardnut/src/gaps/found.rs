use std::io::Write;

use hardnut_gaps::Summary;
use hardnut_input::message;

use super::question::Question;
use super::{
    Account, Counts, GapsError, Kind, Report, Series, Stats, Walk, json, lists, text, workpaper,
};
use crate::view::counted;
use crate::{Answer, Error, Format, Message, Setting, Stop, Style, Verdict, WhenCutShort};

/// What is missing, repeated or out of place.
#[derive(Debug)]
#[non_exhaustive]
pub struct Found {
    /// How many ids were read.
    pub rows: u64,
    /// The counts of all series together; zeros if there is no report.
    pub counts: Counts,
    /// The series and their lists, unless a limit ended the run or it only saved a summary.
    pub report: Option<Report>,
    /// How the inputs were read.
    pub account: Account,
    /// False if a limit ended the run, or the last writing of its lists.
    pub complete: bool,
    summary: Option<Summary>,
    stop: Option<Stop>,
    pub(super) listing: Listing,
    pub(super) question: Question,
    last_written: Option<Written>,
}

/// The settings that shape the output.
#[derive(Clone, Copy, Debug)]
pub(super) struct Listing {
    pub max_ranges: Option<usize>,
    pub max_series: Option<usize>,
    pub strip: Option<usize>,
    pub allow_duplicates: bool,
    pub fail: bool,
    pub stats: bool,
}

#[derive(Debug)]
struct Written {
    format: Format,
    is_cut: bool,
}

impl Listing {
    /// The kinds of ids that are findings, in the order in which they are listed.
    pub(super) fn kinds(self) -> Vec<Kind> {
        Kind::FINDINGS.into_iter().filter(|&kind| self.lists(kind)).collect()
    }

    fn lists(self, kind: Kind) -> bool {
        !(self.allow_duplicates && kind == Kind::Duplicated)
    }

    fn has_findings(self, counts: &Counts) -> bool {
        Kind::FINDINGS.into_iter().any(|kind| counts.of(kind) > 0 && self.lists(kind))
    }

    /// Visits the series that are to be listed, and returns how many are left out.
    pub(super) fn each_series<E: From<GapsError>>(
        self,
        report: &Report,
        mut visit: impl FnMut(&mut Walk<'_>, &Series) -> Result<(), E>,
    ) -> Result<u64, E> {
        let most = self.max_series.map_or(u64::MAX, |most| most as u64);
        let mut listed = 0;
        let mut walk = report.walk()?;
        while listed < most
            && let Some(series) = walk.next_series()?
        {
            if report.series_count() <= most || self.has_findings(&series.counts) {
                listed += 1;
                visit(&mut walk, &series)?;
            }
        }
        Ok(report.series_count() - listed)
    }
}

impl Found {
    pub(super) fn new(
        summary: Summary,
        report: Option<Report>,
        listing: Listing,
        question: Question,
    ) -> Self {
        let account = report.as_ref().map_or(&summary, Report::summary).account().clone();
        Self {
            rows: account.rows,
            counts: report.as_ref().map(|report| *report.totals()).unwrap_or_default(),
            report,
            account,
            complete: true,
            summary: Some(summary),
            stop: None,
            listing,
            question,
            last_written: None,
        }
    }

    pub(super) fn stopped(
        stop: Stop,
        account: Account,
        listing: Listing,
        question: Question,
    ) -> Self {
        Self {
            rows: account.rows,
            counts: Counts::default(),
            report: None,
            account,
            complete: false,
            summary: None,
            stop: Some(stop),
            listing,
            question,
            last_written: None,
        }
    }

    /// Whether `--fail` would fail.
    pub(super) fn has_findings(&self) -> bool {
        self.listing.has_findings(&self.counts) || self.account.skipped > 0
    }

    /// What the run has cost so far; `None` if a limit ended it before the ids were counted.
    pub fn stats(&self) -> Option<Stats> {
        self.summary.as_ref().map(Summary::stats)
    }
}

impl Answer for Found {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<super::Gaps>()?;
        let outcome = match format {
            Format::Json => json::write(self, out),
            Format::Csv => lists::write_csv(self, out),
            Format::Ids => lists::write_ids(self, out),
            Format::Xlsx => workpaper::write(self, out),
            _ => text::write(self, style, out),
        };
        let is_cut = match outcome {
            Err(Error::Stopped(stop)) => {
                self.stop = Some(stop);
                self.complete = false;
                false
            }
            outcome => outcome?,
        };
        self.last_written = Some(Written { format, is_cut });
        Ok(())
    }

    fn verdict(&self) -> Verdict {
        let verdict = if self.listing.fail && self.has_findings() {
            Verdict::Failed
        } else {
            Verdict::Answered
        };
        verdict.unless_stopped(self.stop)
    }

    fn when_cut_short(&self, format: Format) -> WhenCutShort {
        WhenCutShort::misleads_unless(format, &[Format::Text, Format::Json])
    }

    fn notes(&self) -> Vec<String> {
        self.messages().iter().map(Message::with_flags).collect()
    }

    fn messages(&self) -> Vec<Message> {
        let mut notes = self.account.messages();
        if self.account.passed_over > 0 {
            let lines = counted(self.account.passed_over, "line");
            notes.push(message!("passed over {lines} without an id"));
        }
        for (rows, setting) in [
            (self.account.filtered, Setting::named("where")),
            (self.account.ignored, Setting::named("ignore_row")),
            (self.account.blank, Setting::on("skip_blank")),
        ] {
            notes.extend((rows > 0).then(|| message!(setting, " left out ", counted(rows, "row"))));
        }
        if self.account.skipped > 0 {
            let rows = counted(self.account.skipped, "row");
            notes.push(message!("skipped {rows} that could not be read"));
        }
        if let Some(Written { format: Format::Xlsx, is_cut }) = self.last_written {
            notes.extend(self.report.is_some().then(|| text::headline(self).into()));
            notes.extend(
                is_cut.then(|| "a list in the workpaper is cut, as its first sheet says".into()),
            );
        }
        // Text and JSON have room to say these things themselves.
        if let Some(Written { format: format @ (Format::Csv | Format::Ids), is_cut }) =
            self.last_written
        {
            if format == Format::Ids && self.counts.stray_count() > 0 {
                notes.push(message!(counted(self.counts.stray_count(), "row"), " out of place"));
            }
            if is_cut {
                let [ranges, series] = ["max_ranges", "max_series"].map(Setting::named);
                notes.push(message!("the list is cut at ", ranges, " or ", series));
            }
            if let Some(stats) = self.stats().filter(|_| self.listing.stats) {
                notes.push(text::cost(stats).into());
            }
        }
        notes
    }
}

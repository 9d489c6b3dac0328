//! The answer for a person: the totals, then each series with its findings.

use std::io::Write;

use super::findings::{each_entry, each_row, rows_behind};
use super::found::{Found, Listing};
use super::{Counts, Kind, Omission, Row, Rows, Series, Stats, Walk};
use crate::view::{counted, grouped, listed};
use crate::{Error, Style, printable};

const MOST_ON_A_SCREEN: usize = 20;
const MOST_ROWS_ON_A_SCREEN: usize = 10;
const WIDEST_STRIP: usize = 72;
/// The room for a label.
const MARGIN: &str = "              ";
const SHADES: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Writes the lists of one report.
struct Lister<'a> {
    listing: Listing,
    style: Style,
    rows: Option<Rows<'a>>,
    /// Whether a row needs more than its line to be found.
    has_many_files: bool,
    out: &'a mut dyn Write,
}

/// Says whether a cap left anything out.
pub(super) fn write(found: &Found, style: Style, out: &mut dyn Write) -> Result<bool, Error> {
    let rows = counted(found.rows, "id");
    let mut is_cut = false;
    match &found.report {
        None if found.complete => writeln!(out, "Saved a summary of {rows}.")?,
        None => writeln!(out, "Stopped after {rows}, so nothing can be called missing.")?,
        Some(report) => {
            let listing = for_screen(found.listing, style);
            let series = match report.series_count() {
                1 => String::new(),
                count => format!(" in {} series", grouped(count)),
            };
            let headline = match found.has_findings() {
                true => style.bad(headline(found)),
                false => style.good(headline(found)),
            };
            writeln!(out, "{headline} Read {rows}{series}.")?;
            let sources =
                found.account.inputs.iter().filter(|it| ["ids", "names"].contains(&it.role));
            let has_many_files = sources.count() > 1;
            let mut lister = Lister { listing, style, rows: report.rows(), has_many_files, out };
            let left_out = listing.each_series::<Error>(report, |walk, series| {
                is_cut |= lister.write_series(walk, series)?;
                Ok(())
            })?;
            is_cut |= found.account.skipped > 0 && lister.write_skipped()?;
            if left_out > 0 {
                writeln!(
                    out,
                    "\n{}",
                    style.faint(format!("… and {} more series", grouped(left_out)))
                )?;
            }
            is_cut |= left_out > 0;
        }
    }
    if is_cut {
        let hint = match found.listing.max_ranges.or(found.listing.max_series) {
            Some(_) => "Some lists are cut; --max-ranges and --max-series set their length.",
            None => "Some lists are cut; for all of them, use --format csv or -o FILE.",
        };
        writeln!(out, "\n{}", style.faint(hint))?;
    }
    if let Some(stats) = found.stats().filter(|_| found.listing.stats) {
        writeln!(out, "\n{}", cost(stats))?;
    }
    Ok(is_cut)
}

pub(super) fn cost(stats: Stats) -> String {
    let reads = counted(stats.reads, "number");
    let writes = grouped(stats.writes);
    let files = counted(stats.peak_temp_files, "temporary file");
    format!("Cost: {reads} read and {writes} written, with {files} at most.")
}

fn for_screen(listing: Listing, style: Style) -> Listing {
    let Some(width) = style.screen_width else { return listing };
    Listing {
        max_ranges: listing.max_ranges.or(Some(MOST_ON_A_SCREEN)),
        max_series: listing.max_series.or(Some(MOST_ON_A_SCREEN)),
        strip: listing.strip.or(Some(width.saturating_sub(6).clamp(1, WIDEST_STRIP))),
        ..listing
    }
}

pub(super) fn headline(found: &Found) -> String {
    let Found { counts, account, .. } = found;
    let mut parts = vec![match counts.missing_count {
        0 => "Nothing is missing".to_owned(),
        missing => format!("{} missing in {}", grouped(missing), counted(counts.gap_count, "gap")),
    }];
    parts
        .extend((counts.duplicate_count > 0).then(|| counted(counts.duplicate_count, "duplicate")));
    parts.extend(strays(counts));
    parts.extend(
        (account.skipped > 0).then(|| format!("{} skipped", counted(account.skipped, "row"))),
    );
    parts.join("; ") + "."
}

/// The counts of the rarer findings, as far as there are any.
fn strays(counts: &Counts) -> impl Iterator<Item = String> {
    let phrase = |kind: Kind| match kind {
        Kind::VoidedPresent => "voided but present",
        _ => kind.label(),
    };
    let rare =
        Kind::FINDINGS.into_iter().filter(|kind| ![Kind::Missing, Kind::Duplicated].contains(kind));
    let rare = rare.filter(|&kind| counts.of(kind) > 0);
    rare.map(move |kind| format!("{} {}", grouped(counts.of(kind)), phrase(kind)))
}

impl Lister<'_> {
    /// Like the other methods, it says whether a cap left anything out.
    fn write_series(&mut self, walk: &mut Walk<'_>, series: &Series) -> Result<bool, Error> {
        let style = self.style;
        let counts = &series.counts;
        let mut parts = vec![
            format!("{} present", grouped(counts.present_count)),
            format!("{} missing", grouped(counts.missing_count)),
            format!("{} duplicated", grouped(counts.duplicated_id_count)),
        ];
        for kind in [Kind::Allowed, Kind::Known].into_iter().filter(|&kind| counts.of(kind) > 0) {
            parts.push(format!("{} {}", grouped(counts.of(kind)), kind.label()));
        }
        parts.extend(strays(counts));
        let title = style.strong(printable(&title(series)));
        writeln!(self.out, "\n{title}: {}", listed(parts, usize::MAX))?;
        if let Some(buckets) = self.listing.strip.filter(|_| counts.missing_count > 0) {
            let shade = |share: f64| match (share * SHADES.len() as f64).ceil() as usize {
                0 => style.faint('·'),
                level => style.bad(SHADES[level.min(SHADES.len()) - 1]),
            };
            let strip: String = walk.strip(series, buckets)?.into_iter().map(shade).collect();
            writeln!(self.out, "  [{strip}]")?;
        }
        let mut is_cut = false;
        for kind in self.listing.kinds() {
            is_cut |= self.write_list(walk, series, kind)?;
        }
        Ok(is_cut)
    }

    fn write_list(
        &mut self,
        walk: &mut Walk<'_>,
        series: &Series,
        kind: Kind,
    ) -> Result<bool, Error> {
        let Self { listing, style, rows, has_many_files, out } = self;
        let mut label = if kind == Kind::VoidedPresent { "voided" } else { kind.label() };
        let mut line = String::new();
        let mut is_cut = false;
        let has_more = each_entry::<Error>(walk, series, kind, listing.max_ranges, |entry| {
            let finding = entry.finding;
            line.clear();
            line.extend(["  ", label, &MARGIN[label.len()..], &printable(entry.first)]);
            if kind == Kind::OutOfOrder {
                line.extend([", then ", &printable(entry.last)]);
            } else if finding.ids > 1 {
                line.extend([" to ", &printable(entry.last), " (", &grouped(finding.ids), ")"]);
            }
            if finding.times > 1 {
                line.extend([", ", &grouped(finding.times), " times"]);
            }
            line.push('\n');
            label = "";
            out.write_all(line.as_bytes())?;
            let most = style.screen_width.map(|_| MOST_ROWS_ON_A_SCREEN);
            let mut write =
                |row| writeln!(out, "    {MARGIN}{}", style.faint(spell(&row, *has_many_files)));
            if each_row(rows_behind(rows, series, &entry), most, |row| Ok::<_, Error>(write(row)?))?
            {
                writeln!(out, "    {MARGIN}…")?;
                is_cut = true;
            }
            Ok(())
        })?;
        if has_more {
            writeln!(out, "  {label}{}…", &MARGIN[label.len()..])?;
        }
        Ok(has_more || is_cut)
    }

    fn write_skipped(&mut self) -> Result<bool, Error> {
        let Some(rows) = &self.rows else { return Ok(false) };
        writeln!(self.out, "\n{}", self.style.strong("Skipped:"))?;
        let has_more =
            each_row::<Error>(rows.omitted(Omission::Skipped), self.listing.max_ranges, |row| {
                let fault = printable(row.fault.as_deref().unwrap_or_default());
                Ok(writeln!(self.out, "  {} ({fault})", spell(&row, self.has_many_files))?)
            })?;
        if has_more {
            writeln!(self.out, "  …")?;
        }
        Ok(has_more)
    }
}

/// Such as `line 3: 2026-03-02 | INV-002 | 20.00`. It is printable.
fn spell(row: &Row, with_file: bool) -> String {
    let file = if with_file { format!("{}, ", row.file) } else { String::new() };
    let cells: Vec<&str> = row.cells.iter().map(|cell| cell.text.as_str()).collect();
    printable(&format!("{file}line {}: {}", row.line, cells.join(" | "))).into_owned()
}

/// Such as `d1, run 2, INV-001 to INV-007`. The ids show their own prefix and suffix.
fn title(series: &Series) -> String {
    let mut parts: Vec<String> = Vec::new();
    parts.extend(
        series
            .group
            .as_deref()
            .map(|group| if group.is_empty() { "(blank)" } else { group }.to_owned()),
    );
    parts.extend(
        (series.range.is_none() || !series.name.contains('#')).then(|| series.name.clone()),
    );
    parts.extend((series.run > 1).then(|| format!("run {}", series.run)));
    parts.extend(series.range.map(|(first, last)| match first == last {
        true => series.spell(first),
        false => format!("{} to {}", series.spell(first), series.spell(last)),
    }));
    parts.join(", ")
}

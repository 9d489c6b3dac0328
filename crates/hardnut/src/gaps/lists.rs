//! The answer as plain lists, for scripts and for auditors. Each says whether a cap cut it.

use std::io::Write;

use hardnut_budget::steps;
use hardnut_gaps::{FINDING_COLUMNS, SKIPPED};

use super::findings::{Positions, each_finding, each_row};
use super::found::Found;
use super::{Kind, Omission, Report, Row, Rows};
use crate::view::write_csv_row;
use crate::{Error, printable};

/// Every missing id. Where there are groups, its group and a tab come first.
pub(super) fn write_ids(found: &Found, out: &mut dyn Write) -> Result<bool, Error> {
    let Some(report) = &found.report else { return Ok(false) };
    let mut is_cut = false;
    let mut id = String::new();
    let most = found.listing.max_ranges.unwrap_or(usize::MAX);
    let left_out = found.listing.each_series::<Error>(report, |walk, series| {
        let group = series.group.as_deref().map(|group| format!("{}\t", printable(group)));
        let is_printable = printable(&series.name) == series.name;
        let mut meter = walk.budget().meter();
        for finding in walk.findings(series, Kind::Missing).take(most) {
            for value in series.values(&finding?) {
                meter.spend(steps::LOOKUP)?;
                id.clear();
                series.spell_into(value, &mut id);
                if !is_printable {
                    id = printable(&id).into_owned();
                }
                id.push('\n');
                if let Some(group) = &group {
                    out.write_all(group.as_bytes())?;
                }
                out.write_all(id.as_bytes())?;
            }
        }
        is_cut |= series.counts.gap_count > most as u128;
        Ok(())
    })?;
    Ok(is_cut || left_out > 0)
}

/// A row for each range, and for each duplicated id. `times` is how often each id was seen. With the
/// rows behind them, a finding comes once for each, and the user's own cells follow.
pub(super) fn write_csv(found: &Found, out: &mut dyn Write) -> Result<bool, Error> {
    let rows = found.report.as_ref().and_then(Report::rows);
    let columns = rows.as_ref().map_or(&[][..], Rows::columns);
    let positions = Positions::of(columns);
    let mut added = Vec::new();
    if rows.is_some() {
        added.extend(["file", "line", "id"].map(str::to_owned));
        // A reader that goes by headings must not take a user's `count` for ours.
        let ours = [&FINDING_COLUMNS[..], &["file", "line", "id"]].concat();
        let is_ours = |name: &str| ours.iter().any(|it| it.eq_ignore_ascii_case(name));
        added.extend(
            columns.iter().map(|it| if is_ours(it) { format!("row.{it}") } else { it.clone() }),
        );
    }
    write_csv_row(FINDING_COLUMNS.into_iter().chain(added.iter().map(String::as_str)), out)?;
    let Some(report) = &found.report else { return Ok(false) };
    let mut write = |finding: [&str; 8], row: Option<&Row>| -> Result<(), Error> {
        let Some(row) = row else {
            return Ok(write_csv_row(finding.into_iter().chain(added.iter().map(|_| "")), out)?);
        };
        let place = [&row.file, &row.line.to_string(), row.id.as_deref().unwrap_or_default()];
        let cells = positions.arrange(row).into_iter().map(|it| it.map_or("", |cell| &cell.text));
        Ok(write_csv_row(finding.into_iter().chain(place).chain(cells), out)?)
    };
    let listing = found.listing;
    let is_cut = each_finding(report, listing, &listing.kinds(), |series, entry, rows| {
        let label = entry.finding.kind.label();
        let group = series.group.as_deref().unwrap_or_default();
        let run = series.run.to_string();
        let ids = entry.finding.ids.to_string();
        let times = entry.finding.times.to_string();
        let finding = [label, &series.name, group, &run, entry.first, entry.last, &ids, &times];
        write(finding, rows.next().transpose()?.as_ref())?;
        each_row(rows, None, |row| write(finding, Some(&row))).map(drop)
    })?;
    let skipped = rows.iter().flat_map(|rows| rows.omitted(Omission::Skipped));
    let write_skipped = |row| write([SKIPPED, "", "", "", "", "", "1", "1"], Some(&row));
    Ok(each_row(skipped, listing.max_ranges, write_skipped)? || is_cut)
}

//! The tables of R's `write.table`, whose rows begin with a name that has no heading.
//!
//! A header that is one cell short has other causes too: a list of skills that runs on, a sentence
//! in the last column, a decimal comma. So a second sign of R is needed.

use std::collections::BTreeSet;

use super::{DecimalMark, Delimiter, Number, Row};

pub(super) const NOTE: &str =
    "the header is one cell short, so the first column was taken for row names, as R writes them";

/// Whether the first of `rows` is a header that lacks a cell above the names of the others.
pub(super) fn lack_a_heading(rows: &[Row], delimiter: Delimiter) -> bool {
    let [header, rows @ ..] = rows else { return false };
    let mut names = BTreeSet::new();
    let fits = |row: &Row| row.len() == header.len() + 1;
    let last = header.len();
    if !rows.iter().all(|row| fits(row) && names.insert(row.cell(0)))
        || rows.iter().all(|row| row.cell(last).is_empty())
    {
        return false;
    }
    let are_numbered = names.iter().all(|name| name.parse::<u64>().is_ok());
    let is_white = matches!(delimiter, Delimiter::Spaces | Delimiter::Byte(b'\t'));
    if header.is_all_quoted() && rows.iter().all(|row| row.quoted_cells > 0) {
        let quotes_only_text = rows.iter().any(|row| !row.is_all_quoted());
        return are_numbered || delimiter == Delimiter::Spaces || (is_white && quotes_only_text);
    }
    // With quote = FALSE only numbers can tell, since they do not run on as words do.
    let is_number = |cell: &str| Number::parse(cell, Some(DecimalMark::Point)).is_ok();
    let holds_numbers =
        |column| rows.iter().map(|row| row.cell(column)).all(|it| it == "NA" || is_number(it));
    let counts_rows = (1..).zip(rows).all(|(number, row)| row.cell(0).parse() == Ok(number));
    let is_header = header.len() > 1 && !header.cells().any(|it| is_number(it) || it == "#");
    is_white
        && is_header
        && are_numbered
        && (holds_numbers(last)
            || (delimiter == Delimiter::Spaces && counts_rows && holds_numbers(1)))
}

/// Whether `lines` start as R's defaults do: with quoted headings between spaces.
pub(super) fn start_with_spaced_headings(lines: &[&str]) -> bool {
    let [first, second, ..] = lines else { return false };
    let mut header = Row::default();
    let mut row = Row::default();
    !first.contains('\t')
        && !second.contains("\"\t")
        && header.split(first, Delimiter::Spaces)
        && header.is_all_quoted()
        && row.split(second, Delimiter::Spaces)
        && (header.len() > 1 || (row.len() == 2 && second.starts_with("\"1\" ")))
}

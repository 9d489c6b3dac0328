//! Whether the spaces in a list are part of its ids, as in `FT A/7`, or part columns, as in `7 Ana`.

use hardnut_input::table::{Delimiter, Layout, Number, Options};

use super::candidates::CandidateColumn;
use super::columns::Columns;
use crate::ids::Recipe;
use crate::time;

/// The layout of `text` with a column for each word, if that shows a sequence that its whole
/// `lines` hide.
pub(super) fn as_columns(
    text: &str,
    is_whole: bool,
    lines: &Layout,
    recipe: &Recipe,
) -> Option<Layout> {
    let whole = Columns::of_rows("", None, &lines.rows);
    let ids: Vec<&str> = whole.cells.first()?.iter().map(String::as_str).collect();
    let is_told = recipe.counter.is_some() || recipe.joins_series();
    let divisible = ids.iter().filter(|id| goes_on_after_a_number(id)).count();
    if is_told || 2 * divisible <= ids.len() || time::are_dates(&ids, recipe) {
        return None;
    }
    let mut options = Options::default();
    options.delimiter = Some(Delimiter::Spaces);
    let layout = Layout::detect("", text, is_whole, &options).ok()?;
    let words = Columns::of_rows("", None, &layout.rows);
    let is_sequence_in = |table: &Columns, column| {
        CandidateColumn::of(table, column, None, recipe).is_some_and(|it| it.is_sequence())
    };
    let is_sequence = |column| is_sequence_in(&words, column);
    let second = words.cells.get(1)?;
    let is_numbered = is_sequence(0) && second.iter().any(|word| *word != second[0]);
    let is_hidden = !is_sequence_in(&whole, 0) && (0..words.cells.len()).any(is_sequence);
    (is_numbered || is_hidden).then_some(layout)
}

fn goes_on_after_a_number(line: &str) -> bool {
    let is_one_number = Number::parse(line, None).is_ok();
    let (start, _) = line.rsplit_once(' ').unwrap_or_default();
    start.bytes().any(|byte| byte.is_ascii_digit()) && !is_one_number
}

/// Passes over the line `total 12` with which `ls -l` begins.
pub(super) fn skip_total_of_listing(text: &str, layout: &mut Layout) {
    if let [first, second, ..] = &layout.rows[..]
        && (layout.delimiter, first.cell(0), first.len()) == (Delimiter::Spaces, "total", 2)
        && second.len() > 2
        && let Some(end) = text[layout.data_offset..].find('\n')
    {
        layout.rows.remove(0);
        layout.data_offset += end + 1;
        layout.data_line += 1;
    }
}

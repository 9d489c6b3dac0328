//! Positions, moves and reasons as text.

mod picture;

use std::borrow::Cow;
use std::io::{self, Write};

use textwrap::{Options, WordSplitter};

pub(super) use picture::write_drawings;

use super::{Columns, Outcome, Reason, SumMove};
use crate::view::{Align, counted, listed, write_table};
use crate::{Style, printable};

pub(super) const MORE_WOULD_NOT_FIT: &str = "  (More would not fit here; -o FILE writes it all.)";

const WIDEST_PARAGRAPH: usize = 88;
/// A longer position is left out beside its move; JSON has it all.
const LONGEST_POSITION: usize = 200;
const MOST_ROWS: usize = 40;
/// Of the ways to make one move: enough for a split and its mirror image, from each of two rules.
const MOST_RULES: usize = 4;

/// The moves of one `kind`, each beside the position that it leads to.
pub(super) fn write_moves(
    kind: &str,
    moves: &[SumMove],
    has_more: bool,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    if moves.is_empty() {
        return Ok(());
    }
    let plural = if moves.len() == 1 && !has_more { "" } else { "s" };
    writeln!(out, "\n{kind} move{plural}:")?;
    let row = |option: &SumMove| {
        let to = Some(command_line(&option.to)).filter(|to| to.len() <= LONGEST_POSITION);
        let rules = option.rules.iter().map(|rule| format!("({rule})"));
        let rules = Some(listed(rules, MOST_RULES)).filter(|rules| !rules.is_empty());
        let to = to.map(|to| format!("→ {to}"));
        Vec::from_iter([option.text.clone()].into_iter().chain(rules).chain(to))
    };
    let rows: Vec<_> = moves.iter().map(row).collect();
    write_table(&[("", Align::Left); 3], &rows, style, out)?;
    if has_more {
        writeln!(out, "  {}", style.faint("and more; --moves N lists up to N"))?;
    }
    Ok(())
}

pub(super) fn write_reason(reason: &Reason, style: Style, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out)?;
    for step in &reason.steps {
        write_paragraph(step, "", style, out)?;
    }
    if let Some(columns) = &reason.columns {
        write_columns(columns, style, out)?;
    }
    write_paragraph(&reason.conclusion, "", style, out)
}

fn write_columns(columns: &Columns, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let Columns { rows, modulus, sums, .. } = columns;
    // Beyond XOR a column's count can have several digits, so the columns stand apart.
    let width = if *modulus == 2 {
        1
    } else {
        2 + sums.iter().max().map_or(0, |sum| sum.max(&1).ilog10()) as usize
    };
    let spaced =
        |digits: Vec<String>| digits.iter().map(|digit| format!("{digit:>width$}")).collect();
    let mut table = Vec::new();
    for row in rows.iter().take(MOST_ROWS) {
        let bits = spaced(row.bits.chars().map(String::from).collect());
        table.push(vec![row.label.clone(), row.value.to_string(), bits]);
    }
    if rows.len() > MOST_ROWS {
        table.push(vec![format!("and {}", counted(rows.len() - MOST_ROWS, "other"))]);
    }
    let (label, total) = match modulus {
        2 => ("XOR".to_owned(), sums.iter().fold(0, |total, bit| total << 1 | bit).to_string()),
        _ => (format!("ones mod {modulus}"), String::new()),
    };
    table.push(vec![label, total, spaced(sums.iter().map(u64::to_string).collect())]);
    write_table(&[("", Align::Left), ("", Align::Right), ("", Align::Left)], &table, style, out)
}

pub(super) fn write_paragraph(
    text: &str,
    indent: &str,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let width = style.screen_width.unwrap_or(usize::MAX).min(WIDEST_PARAGRAPH);
    let options = Options::new(width)
        .initial_indent(indent)
        .subsequent_indent(indent)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    writeln!(out, "{}", textwrap::fill(&printable(text), options))
}

/// As JSON has it.
pub(super) fn word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "win",
        Outcome::Loss => "loss",
        Outcome::Draw => "draw",
    }
}

/// `words` as a shell would need them.
pub(super) fn command_line(words: &[String]) -> String {
    fn quote(word: &String) -> Cow<'_, str> {
        let is_plain =
            |character: char| character.is_alphanumeric() || "+,-./:@_".contains(character);
        if word.chars().all(is_plain) && !word.is_empty() {
            return word.into();
        }
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

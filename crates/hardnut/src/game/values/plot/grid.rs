//! A grid with its lost positions marked. In a large one, a square stands for several positions.

use std::ops::Range;

use hardnut_games::search::Outcome;

use super::{DRAWN, LOST, SHADES, canvas_for};
use crate::game::values::table::ValueTable;
use crate::game::values::text::{pattern, symbol};
use crate::view::{Axis, Canvas};

const LONGER_SIDE: f64 = 720.0;
const MOST_SQUARES_A_SIDE: u64 = 360;
const SQUARE: Range<f64> = 20.0..48.0;

pub(super) fn draw(table: &ValueTable, columns: Range<u64>) -> Canvas {
    let count = |numbers: &Range<u64>| (numbers.end - numbers.start).max(1) as f64;
    let square = (LONGER_SIDE / count(&columns).max(count(&table.rows()))).min(SQUARE.end);
    let axis = |numbers| {
        let pixels = (square * count(&numbers)).max(SQUARE.start).round();
        Axis::new(numbers, pixels)
    };
    let across = axis(columns);
    let down = axis(table.rows());
    let mut canvas = canvas_for(table, &across, &down, &caption(table, &across, &down));
    canvas.label_side(&down, &table.variables[0], |distance| distance);
    let column_bins = across.bins(MOST_SQUARES_A_SIDE);
    for rows in down.bins(MOST_SQUARES_A_SIDE) {
        let colours: Vec<_> =
            column_bins.iter().map(|bin| (colour(table, &rows, bin), bin)).collect();
        for run in colours.chunk_by(|(one, _), (other, _)| one == other) {
            let x = across.start_of(run[0].1.start)..across.start_of(run[run.len() - 1].1.end);
            canvas.rectangle(0, run[0].0, x, down.start_of(rows.start)..down.start_of(rows.end));
        }
    }
    if square >= SQUARE.start {
        for row in table.rows() {
            for (column, entry) in across.numbers.clone().zip(table.row(row)) {
                let middle = (across.middle_of(column), down.middle_of(row) + 4.0);
                canvas.label(middle, "middle", symbol(entry, &mut itoa::Buffer::new()));
            }
        }
    }
    canvas
}

fn colour(table: &ValueTable, rows: &Range<u64>, columns: &Range<u64>) -> &'static str {
    let has = |outcome| {
        rows.clone().any(|row| columns.clone().any(|at| table.entry(row, at).outcome() == outcome))
    };
    let marked = [(Outcome::Loss, LOST), (Outcome::Draw, DRAWN)];
    marked.into_iter().find(|&(outcome, _)| has(outcome)).map_or(SHADES[0], |(_, colour)| colour)
}

fn caption(table: &ValueTable, across: &Axis, down: &Axis) -> String {
    let lost = match across.count().max(down.count()) {
        ..=MOST_SQUARES_A_SIDE => "Red is lost.",
        _ => "A red square holds at least one lost position.",
    };
    let draws = if table.has_cycles() { " Amber is drawn." } else { "" };
    format!("{lost}{draws} {}", pattern(table).unwrap_or_default())
}

//! Values against heaps: a mark for each, or for many heaps a map of how often values occur.

use std::ops::Range;

use hardnut_games::search::Outcome;

use super::{DRAWN, LOST, SHADES, canvas_for};
use crate::game::values::table::ValueTable;
use crate::game::values::text::pattern;
use crate::view::{Axis, Canvas};

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 400.0;
const MOST_COLUMNS: u64 = 400;
const MOST_ROWS: u64 = 200;
const FIRST_PERIOD: &str = "#e6f4e6";

/// The side of a mark, in pixels.
const MARK: Range<f64> = 2.0..7.0;

pub(super) fn draw(table: &ValueTable) -> Canvas {
    let heaps = Axis::new(table.rows(), WIDTH);
    let values = Axis::new(0..table.summary().largest.unwrap_or(0) + 1, HEIGHT);
    let mut canvas = canvas_for(table, &heaps, &values, &caption(table, &heaps));
    canvas.label_side(&values, "value", |distance| HEIGHT - distance);
    if let Some(it) = table.periodicity.or(table.observed) {
        let [start, end] = [it.preperiod, it.preperiod + it.period]
            .map(|heap| heaps.start_of(heap.clamp(heaps.numbers.start, heaps.numbers.end)));
        if start < end {
            canvas.rectangle(0, FIRST_PERIOD, start..end.max(start + 2.0), 0.0..HEIGHT);
            canvas.label((start, -6.0), "start", "first period");
        }
    }
    let rows = values.bins(MOST_ROWS);
    for column in heaps.bins(MOST_COLUMNS) {
        let across = mark(&heaps, &column);
        let mut counts = vec![0; rows.len()];
        let mut has_loss = false;
        let mut has_draw = false;
        table.sample(column, |entry, times| {
            has_loss |= entry.outcome() == Outcome::Loss;
            has_draw |= entry.outcome() == Outcome::Draw;
            if let Some(value) = entry.value() {
                counts[(value / rows[0].end) as usize] += times;
            }
        });
        let most = counts.iter().copied().max().unwrap_or(0);
        let mut paint = |layer, colour, row: &Range<u64>| {
            let up = mark(&values, row);
            canvas.rectangle(layer, colour, across.clone(), HEIGHT - up.end..HEIGHT - up.start);
        };
        for (row, &count) in rows.iter().zip(&counts).filter(|&(_, &count)| count > 0) {
            paint(1, shade(count, most), row);
        }
        if has_loss || has_draw {
            paint(2, if has_loss { LOST } else { DRAWN }, &rows[0]);
        }
    }
    canvas
}

fn caption(table: &ValueTable, heaps: &Axis) -> String {
    let draws = if table.has_cycles() { " Amber is drawn." } else { "" };
    let shades = if heaps.count() > MOST_COLUMNS { " Darker is more often." } else { "" };
    format!("Red is lost.{draws}{shades} {}", pattern(table).unwrap_or_default())
}

/// The pixels of a mark in the middle of `bin`.
fn mark(axis: &Axis, bin: &Range<u64>) -> Range<f64> {
    let start = axis.start_of(bin.start);
    let end = axis.start_of(bin.end);
    let side = (end - start).clamp(MARK.start, MARK.end);
    (start + end - side) / 2.0..(start + end + side) / 2.0
}

/// On a logarithmic scale, so that a value that occurs once still shows.
fn shade(count: u64, most: u64) -> &'static str {
    let share = (count as f64).ln_1p() / (most as f64).ln_1p();
    SHADES[(share * (SHADES.len() - 1) as f64) as usize]
}

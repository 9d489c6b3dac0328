//! The Karnaugh map of each output as SVG, with the groups of its cover.
//!
//! Rows and columns are in Gray code, so a cube is a rectangle, though it may wrap around the
//! edges.

use std::io::{self, Write};
use std::ops::Range;

use hardnut_gadget::{Bits, Cube, Function, Minimised, Value};
use hardnut_input::{Setting, message};

use super::drawing::width_of;
use super::writing::Writer;
use crate::Error;
use crate::view::xml_text;

const MOST_INPUTS: usize = 4;
const CELL: f64 = 56.0;
const MARGIN: f64 = 24.0;
const LINE: f64 = 22.0;
/// Above and beside the cells, for the codes and the names.
const HEADING: f64 = 48.0;
/// How far a group that wraps around reaches past the edge before it is cut off.
const OVERHANG: f64 = 7.0;
/// Okabe and Ito's, which the colour-blind can tell apart. Four inputs need at most eight groups.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c8400"];

pub(super) fn check_size(function: &Function) -> Result<(), Error> {
    match function.inputs.len() {
        ..=MOST_INPUTS => Ok(()),
        inputs => Err(Error::refusal(message!(
            "a Karnaugh map has up to {MOST_INPUTS} inputs, and this function has {inputs}; \
             leave out ",
            Setting::named("plot")
        ))),
    }
}

/// Some of the inputs, whose values run along one side of the map.
struct Axis {
    inputs: Range<usize>,
}

impl Axis {
    fn cells(&self) -> usize {
        1 << self.inputs.len()
    }

    fn length(&self) -> f64 {
        CELL * self.cells() as f64
    }

    /// Each input with its value at a cell.
    fn values(&self, cell: usize) -> impl Iterator<Item = (usize, bool)> {
        let gray = cell ^ cell >> 1;
        self.inputs
            .clone()
            .map(move |input| (input, gray >> (self.inputs.end - 1 - input) & 1 == 1))
    }

    fn code(&self, cell: usize) -> String {
        self.values(cell).map(|(_, value)| if value { '1' } else { '0' }).collect()
    }

    fn ones(&self, cell: usize) -> Bits {
        self.values(cell).map(|(input, value)| Bits::from(value) << input).sum()
    }

    /// The pixels that a cube takes. One that wraps has two pieces, each a cell longer than the
    /// map.
    fn spans(&self, cube: Cube) -> Vec<Range<f64>> {
        let agrees = |(input, value)| cube.value(input).is_none_or(|own| own == value);
        let cells = Vec::from_iter((0..self.cells()).filter(|&cell| self.values(cell).all(agrees)));
        let first = cells[0];
        let last = cells[cells.len() - 1];
        match last - first < cells.len() {
            true => Vec::from([CELL * first as f64..CELL * (last + 1) as f64]),
            false => vec![-CELL..CELL, self.length() - CELL..self.length() + CELL],
        }
    }
}

/// The function has been through [`check_size`].
pub(super) fn write(
    function: &Function,
    minimised: &Minimised,
    out: &mut dyn Write,
) -> io::Result<()> {
    let split = function.inputs.len() / 2;
    let mut map = Map {
        function,
        writer: Writer::new(function, minimised),
        rows: Axis { inputs: 0..split },
        columns: Axis { inputs: split..function.inputs.len() },
        elements: String::new(),
        width: 0.0,
    };
    let title = map.writer.summary();
    map.text([MARGIN, MARGIN], "start", &title);
    let mut top = MARGIN + LINE;
    for output in 0..function.outputs.len() {
        top = map.draw(output, top) + MARGIN;
    }
    let width = map.width + MARGIN;
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{top:.0}\" \
         viewBox=\"0 0 {width:.0} {top:.0}\" role=\"img\" font-family=\"sans-serif\" \
         font-size=\"14\">\n<title>Karnaugh map: {}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>",
        xml_text(&title),
        map.elements
    )
}

struct Map<'a> {
    function: &'a Function,
    writer: Writer<'a>,
    rows: Axis,
    columns: Axis,
    elements: String,
    /// How far to the right the elements reach.
    width: f64,
}

impl Map<'_> {
    /// Draws one output from `top` down, and returns where it ends.
    fn draw(&mut self, output: usize, top: f64) -> f64 {
        let names = |axis: &Axis| self.function.inputs[axis.inputs.clone()].join(" ");
        let [row_names, column_names] = [&self.rows, &self.columns].map(names);
        let name = &self.function.outputs[output];
        let left = MARGIN + width_of(&row_names).max(width_of(name)) + HEADING;
        let top = top + HEADING;
        self.text([MARGIN, top - HEADING + 14.0], "start", name);
        self.text([left, top - HEADING + 14.0], "start", &column_names);
        self.text([MARGIN, top + self.rows.length() / 2.0 + 5.0], "start", &row_names);
        self.draw_cells(output, [left, top]);
        let legend = left + self.columns.length() + MARGIN;
        let groups = self.writer.serving(output);
        for (place, &group) in groups.iter().enumerate() {
            self.draw_group(group.cube, place, [left, top]);
            let line = top + LINE * place as f64;
            self.elements += &outline(legend..legend + 14.0, line..line + 14.0, place, 3.0);
            self.text([legend + 22.0, line + 12.0], "start", &self.writer.expression(group));
        }
        self.width = self.width.max(legend);
        top + self.rows.length().max(LINE * groups.len() as f64)
    }

    fn draw_cells(&mut self, output: usize, [left, top]: [f64; 2]) {
        let middle = |start: f64, cell: usize| start + CELL * (cell as f64 + 0.5);
        for column in 0..self.columns.cells() {
            self.text([middle(left, column), top - 12.0], "middle", &self.columns.code(column));
        }
        for row in 0..self.rows.cells() {
            let y = middle(top, row);
            self.text([left - 12.0, y + 5.0], "end", &self.rows.code(row));
            for column in 0..self.columns.cells() {
                let x = middle(left, column);
                self.elements += &format!(
                    "<rect x=\"{}\" y=\"{}\" width=\"{CELL}\" height=\"{CELL}\" \
                     fill=\"none\" stroke=\"#9aa5b1\"/>\n",
                    x - CELL / 2.0,
                    y - CELL / 2.0
                );
                let digit = match self
                    .function
                    .value(self.rows.ones(row) | self.columns.ones(column), output)
                {
                    Value::Zero => "0",
                    Value::One => "1",
                    Value::Free => "x",
                };
                self.text([x, y + 5.0], "middle", digit);
            }
        }
    }

    /// An inner `svg` cuts off the pieces that wrap, which leaves them open at the edge.
    fn draw_group(&mut self, cube: Cube, place: usize, [left, top]: [f64; 2]) {
        // Groups that share an edge keep their own lines.
        let inset = 3.0 + 2.0 * (place % COLOURS.len()) as f64;
        let within = |span: &Range<f64>| OVERHANG + span.start + inset..OVERHANG + span.end - inset;
        let [width, height] =
            [&self.columns, &self.rows].map(|axis| axis.length() + 2.0 * OVERHANG);
        let [x, y] = [left - OVERHANG, top - OVERHANG];
        self.elements +=
            &format!("<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">\n");
        for across in self.columns.spans(cube) {
            for down in self.rows.spans(cube) {
                self.elements += &outline(within(&across), within(&down), place, 10.0);
            }
        }
        self.elements += "</svg>\n";
    }

    fn text(&mut self, [x, y]: [f64; 2], anchor: &str, text: &str) {
        self.width = self.width.max(if anchor == "start" { x + width_of(text) } else { x });
        let text = xml_text(text);
        self.elements += &format!(
            "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" fill=\"#1f2933\">{text}</text>\n"
        );
    }
}

/// A rounded rectangle in the colour of the group at this `place`.
fn outline(across: Range<f64>, down: Range<f64>, place: usize, radius: f64) -> String {
    let colour = COLOURS[place % COLOURS.len()];
    format!(
        "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"{radius}\" fill=\"{colour}\" \
         fill-opacity=\"0.1\" stroke=\"{colour}\" stroke-width=\"2\"/>\n",
        across.start,
        down.start,
        across.end - across.start,
        down.end - down.start
    )
}

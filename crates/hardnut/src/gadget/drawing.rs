//! The answer of `gadget find` as SVG, with presentation attributes only.

use std::collections::BTreeMap;
use std::io::{self, Write};

use hardnut_gadget::Argument;

use hardnut_input::{Message, Setting, message};

use super::layout::{Point, layout};
use super::{Constraints, Found, Polymorphism};
use crate::Style;
use crate::view::xml_text;

const MOST_CONSTRAINTS: usize = 150;
const MOST_NODES: usize = 600;

const EDGE: f64 = 76.0;
const MARGIN: f64 = 36.0;
const LINE: f64 = 28.0;
/// A generous width for one character of the font.
const CHARACTER: f64 = 8.5;

const INK: &str = "#1f2933";
const WIRE: &str = "#7b8794";
const ALARM: &str = "#b42318";

#[derive(Clone, Copy)]
enum Kind {
    Input,
    Auxiliary,
    Constraint,
    Constant,
}

/// Constraints and their arguments as nodes, with a label on each edge.
#[derive(Default)]
struct Graph {
    nodes: Vec<(Kind, String)>,
    edges: BTreeMap<[usize; 2], String>,
}

/// Elements whose horizontal centre is 0 and whose top is 0.
#[derive(Default)]
struct Figure {
    elements: String,
    size: Point,
}

impl Found {
    /// Returns a note if the gadget is too large to draw.
    pub(super) fn write_svg(&self, out: &mut dyn Write) -> io::Result<Option<Message>> {
        let mut figure = Figure::default();
        let mut note = None;
        if let Some(constraints) = &self.constraints {
            let graph = (constraints.count() <= MOST_CONSTRAINTS).then(|| Graph::of(constraints));
            match graph.filter(|graph| graph.nodes.len() <= MOST_NODES) {
                Some(graph) => figure = graph.figure(),
                None => {
                    let dot = Setting::text("format", "dot");
                    note = Some(message!("The gadget is too large to draw; try ", dot, "."));
                }
            }
        } else if let Some(polymorphism) = &self.polymorphism {
            figure = breach_figure(polymorphism, &self.inputs);
        }
        let equal = self
            .equal_inputs
            .as_ref()
            .map(|[one, other]| format!("None can keep {one} equal to {other}."));
        if let Some(remark) = &note.as_ref().map(Message::with_flags).or(equal) {
            figure =
                Figure { elements: text([0.0, 0.0], INK, remark), size: [width_of(remark), 0.0] };
        }
        let title = self.headline(Style::default());
        let width = figure.size[0].max(width_of(&title)) + 2.0 * MARGIN;
        let height = figure.size[1] + 3.0 * MARGIN;
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" font-family=\"sans-serif\" \
             font-size=\"14\" text-anchor=\"middle\">\n<title>{}</title>\n\
             <rect width=\"{width:.0}\" height=\"{height:.0}\" fill=\"white\"/>",
            xml_text(&title)
        )?;
        write!(out, "{}", text([width / 2.0, MARGIN * 0.7], INK, &title))?;
        let centre = width / 2.0;
        let top = 2.0 * MARGIN;
        writeln!(
            out,
            "<g transform=\"translate({centre:.0} {top})\">\n{}</g>\n</svg>",
            figure.elements
        )?;
        Ok(note)
    }
}

impl Graph {
    fn of(constraints: &Constraints) -> Self {
        let kind =
            |at| if at < constraints.network.inputs() { Kind::Input } else { Kind::Auxiliary };
        let nodes = constraints.names.iter().enumerate().map(|(at, it)| (kind(at), it.clone()));
        let mut graph = Self { nodes: nodes.collect(), ..Self::default() };
        for constraint in constraints.network.constraints() {
            let named = &constraints.language.relations()[constraint.relation()];
            let centre = graph.add(Kind::Constraint, named.name.clone());
            let mut uses: BTreeMap<usize, Vec<(usize, &str)>> = BTreeMap::new();
            for (place, &argument) in (1..).zip(constraint.arguments()) {
                let (end, sign) = match argument {
                    Argument::Variable(variable) => (variable as usize, ""),
                    Argument::Negated(variable) => (variable as usize, "¬"),
                    Argument::Constant(_) => (graph.add(Kind::Constant, argument.spell(&[])), ""),
                };
                uses.entry(end).or_default().push((place, sign));
            }
            let is_symmetric = named.relation.is_symmetric();
            graph.edges.extend(
                uses.into_iter().map(|(end, uses)| ([centre, end], label(&uses, is_symmetric))),
            );
        }
        graph
    }

    fn add(&mut self, kind: Kind, label: String) -> usize {
        self.nodes.push((kind, label));
        self.nodes.len() - 1
    }

    fn figure(&self) -> Figure {
        let widest = self.nodes.iter().map(|(_, label)| width_of(label)).fold(0.0, f64::max);
        let scale = EDGE.max(widest + 40.0);
        let places = layout(self.nodes.len(), &self.edges.keys().copied().collect::<Vec<_>>());
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let values = places.iter().map(|place| place[axis]);
            values.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)))
        });
        let centre = (left + right) / 2.0;
        let at =
            |node: usize| [(places[node][0] - centre) * scale, (places[node][1] - top) * scale];
        let edges = self.edges.iter().map(|(ends, label)| edge(ends.map(at), label));
        let nodes =
            self.nodes.iter().enumerate().map(|(it, (kind, label))| node(at(it), *kind, label));
        let size = [(right - left) * scale + widest, (bottom - top) * scale];
        Figure { elements: edges.chain(nodes).collect(), size }
    }
}

/// The columns in which a variable stands, or just its signs where their order means nothing.
fn label(uses: &[(usize, &str)], is_symmetric: bool) -> String {
    let count = uses.len();
    let first_sign = uses[0].1;
    match is_symmetric && uses.iter().all(|&(_, sign)| sign == first_sign) {
        true if count == 1 => first_sign.to_owned(),
        true => format!("{first_sign}×{count}"),
        false => {
            uses.iter().map(|(place, sign)| format!("{sign}{place}")).collect::<Vec<_>>().join(",")
        }
    }
}

fn edge([[x1, y1], [x2, y2]]: [Point; 2], label: &str) -> String {
    let line = format!(
        "<line x1=\"{x1:.0}\" y1=\"{y1:.0}\" x2=\"{x2:.0}\" y2=\"{y2:.0}\" stroke=\"{WIRE}\" stroke-width=\"1.5\"/>\n"
    );
    if label.is_empty() {
        return line;
    }
    let middle = [0.45 * x1 + 0.55 * x2, 0.45 * y1 + 0.55 * y2];
    line + &rectangle(middle, [width_of(label) + 2.0, 16.0], 4.0, "white", "none")
        + &text(middle, INK, label)
}

fn node(centre: Point, kind: Kind, label: &str) -> String {
    let (corner, fill, stroke) = match kind {
        Kind::Input => (15.0, "#cfe3ff", "#1d4ed8"),
        Kind::Auxiliary => (15.0, "white", WIRE),
        Kind::Constraint => (3.0, "#ffe9b8", "#a16207"),
        Kind::Constant => (3.0, "#e4e7eb", "none"),
    };
    let size = [(width_of(label) + 14.0).max(30.0), 30.0];
    rectangle(centre, size, corner, fill, stroke) + &text(centre, INK, label)
}

/// The allowed rows above a rule, and their image below it.
fn breach_figure(polymorphism: &Polymorphism, inputs: &[String]) -> Figure {
    let pitch = inputs.iter().map(|input| width_of(input) + 12.0).fold(LINE, f64::max);
    let side = width_of(&polymorphism.name).max(width_of("forbidden")) + 20.0;
    let half = pitch * inputs.len() as f64 / 2.0;
    let row = |line: usize, colour, [before, after]: [&str; 2], cells: Vec<String>| {
        let y = line as f64 * LINE;
        let cell = |(at, cell): (usize, &String)| {
            text([(at as f64 + 0.5) * pitch - half, y], colour, cell)
        };
        let ends = text([-half - side / 2.0, y], colour, before)
            + &text([half + side / 2.0, y], colour, after);
        ends + &cells.iter().enumerate().map(cell).collect::<String>()
    };
    let digits = |tuple: &str| tuple.chars().map(String::from).collect();
    let mut elements = row(0, WIRE, ["", ""], inputs.to_vec());
    for (line, tuple) in (1..).zip(&polymorphism.rows) {
        elements += &row(line, INK, ["", "allowed"], digits(tuple));
    }
    let last = polymorphism.rows.len() + 1;
    let rule = (last as f64 - 0.5) * LINE;
    elements += &edge([[-half, rule], [half, rule]], "");
    elements += &row(last, ALARM, [&polymorphism.name, "forbidden"], digits(&polymorphism.image));
    Figure { elements, size: [2.0 * (half + side), last as f64 * LINE] }
}

fn rectangle(
    [x, y]: Point,
    [width, height]: Point,
    corner: f64,
    fill: &str,
    stroke: &str,
) -> String {
    let left = x - width / 2.0;
    let top = y - height / 2.0;
    format!(
        "<rect x=\"{left:.0}\" y=\"{top:.0}\" width=\"{width:.0}\" height=\"{height}\" rx=\"{corner}\" \
         fill=\"{fill}\" stroke=\"{stroke}\"/>\n"
    )
}

fn text([x, y]: Point, colour: &str, content: &str) -> String {
    if content.is_empty() {
        return String::new();
    }
    format!(
        "<text x=\"{x:.0}\" y=\"{:.0}\" fill=\"{colour}\">{}</text>\n",
        y + 5.0,
        xml_text(content)
    )
}

/// In pixels, at the size of font that the pictures of gadgets have.
pub(super) fn width_of(text: &str) -> f64 {
    unicode_width::UnicodeWidthStr::width(text) as f64 * CHARACTER
}

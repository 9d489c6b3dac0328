//! A page with a title, a caption and a plotting area with two axes.

use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;

use hardnut_proof::cover::Decimal;

use super::{grouped, xml_text};

const PAGE_WIDTH: f64 = 960.0;
const LEFT: f64 = 100.0;
const TOP: f64 = 48.0;
const FONT_SIZE: f64 = 12.0;
const TITLE_SIZE: f64 = 15.0;

/// A range of whole numbers, each with an equal share of some pixels.
#[derive(Clone)]
pub(crate) struct Axis {
    pub numbers: Range<u64>,
    pub pixels: f64,
    /// In a label, so many of a number's last digits follow the decimal point.
    decimals: u32,
}

impl Axis {
    pub fn new(numbers: Range<u64>, pixels: f64) -> Self {
        Self { numbers, pixels, decimals: 0 }
    }

    pub fn with_decimals(self, decimals: u32) -> Self {
        Self { decimals, ..self }
    }

    fn label(&self, number: u64) -> String {
        if self.decimals == 0 {
            grouped(number)
        } else {
            Decimal::new(number, self.decimals).to_string()
        }
    }

    pub fn count(&self) -> u64 {
        (self.numbers.end - self.numbers.start).max(1)
    }

    /// Where the share of `number` begins.
    pub fn start_of(&self, number: u64) -> f64 {
        (number - self.numbers.start) as f64 / self.count() as f64 * self.pixels
    }

    pub fn middle_of(&self, number: u64) -> f64 {
        self.start_of(number) + self.pixels / self.count() as f64 / 2.0
    }

    /// At most `most` ranges that cover it. All but the last are equally long, or stripes appear.
    pub fn bins(&self, most: u64) -> Vec<Range<u64>> {
        let length = self.count().div_ceil(most);
        let end = self.numbers.end;
        let starts = every(length, self.numbers.clone());
        starts.map(|start| start..end.min(start + length)).collect()
    }

    /// A few round numbers, far enough apart for their labels.
    fn ticks(&self) -> impl Iterator<Item = u64> {
        let room = 40.0 + 9.0 * self.numbers.end.max(1).ilog10() as f64;
        let most = (self.pixels / room).max(1.0) as u64;
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = steps.find(|step| self.count() / step <= most).unwrap_or(self.count());
        every(step, self.numbers.start.next_multiple_of(step)..self.numbers.end)
    }
}

/// Like `step_by`, whose step has only 32 bits in a browser.
fn every(step: u64, numbers: Range<u64>) -> impl Iterator<Item = u64> {
    let all = iter::successors(Some(numbers.start), move |number| number.checked_add(step));
    all.take_while(move |&number| number < numbers.end)
}

/// Coordinates are in pixels from the top left of the plotting area.
pub(crate) struct Canvas {
    width: f64,
    height: f64,
    title: String,
    /// One path for each colour, painted in the order of the layers.
    shapes: BTreeMap<(usize, &'static str), String>,
    labels: String,
}

impl Canvas {
    /// The axis `across` is called `name`.
    pub fn new(title: String, across: &Axis, name: &str, height: f64, caption: &str) -> Self {
        let width = across.pixels;
        let mut canvas =
            Self { width, height, title, shapes: BTreeMap::new(), labels: String::new() };
        for tick in across.ticks() {
            let text = across.label(tick);
            let last_place = PAGE_WIDTH - LEFT - text_width(&text, FONT_SIZE) / 2.0;
            if across.middle_of(tick) <= last_place {
                canvas.label((across.middle_of(tick), height + 18.0), "middle", &text);
            }
        }
        canvas.label((width / 2.0, height + 38.0), "middle", name);
        canvas.label((0.0, height + 62.0), "start", caption);
        canvas
    }

    /// Labels the left edge. `place` turns a distance along the axis into one from the top.
    pub fn label_side(&mut self, axis: &Axis, name: &str, place: impl Fn(f64) -> f64) {
        for tick in axis.ticks() {
            self.label((-8.0, place(axis.middle_of(tick)) + 4.0), "end", &axis.label(tick));
        }
        self.label((-8.0, -6.0), "end", name);
    }

    pub fn label(&mut self, (x, y): (f64, f64), anchor: &str, text: &str) {
        let text = xml_text(text);
        self.labels +=
            &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{text}</text>\n");
    }

    pub fn rectangle(&mut self, layer: usize, colour: &'static str, x: Range<f64>, y: Range<f64>) {
        // Edges are rounded, not sizes, so that neighbours meet.
        let [left, right, top, bottom] =
            [x.start, x.end, y.start, y.end].map(|at| (at * 10.0).round() / 10.0);
        *self.shapes.entry((layer, colour)).or_default() +=
            &format!("M{left} {top}H{right}V{bottom}H{left}z");
    }

    pub fn finish(self) -> String {
        let Self { width, height, labels, .. } = self;
        let title = xml_text(&self.title);
        let page_height = TOP + height + 80.0;
        let title_size = TITLE_SIZE.min((PAGE_WIDTH - LEFT) / text_width(&self.title, 1.0));
        let path = |((_, colour), path)| format!("<path fill=\"{colour}\" d=\"{path}\"/>\n");
        let shapes: String = self.shapes.into_iter().map(path).collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{PAGE_WIDTH}\" height=\"{page_height}\" \
             viewBox=\"0 0 {PAGE_WIDTH} {page_height}\" font-family=\"sans-serif\" font-size=\"{FONT_SIZE}\">\n\
             <title>{title}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
             <text x=\"{LEFT}\" y=\"24\" font-size=\"{title_size:.1}\">{title}</text>\n\
             <g transform=\"translate({LEFT} {TOP})\" fill=\"#222\">\n{shapes}\
             <rect width=\"{width}\" height=\"{height}\" fill=\"none\" stroke=\"#888\"/>\n\
             {labels}</g>\n</svg>\n"
        )
    }
}

/// A generous guess, since the viewer chooses the font.
fn text_width(text: &str, font_size: f64) -> f64 {
    0.6 * font_size * text.chars().count() as f64
}

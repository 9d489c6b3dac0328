//! The curve as an SVG picture: a staircase of weight against budget.

use std::io::{self, Write};

use hardnut_cover::Curve;
use hardnut_cover::staffing::NamedInstance;

use crate::view::{Axis, Canvas};

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 400.0;
const KNOWN: &str = "#93b8e0";
const AT_LEAST: &str = "#dde8f5";
const EDGE: &str = "#123a73";
const BUDGET: &str = "#e5484d";
/// Half the thickness of a line, in pixels.
const STROKE: f64 = 1.0;

pub(super) struct Chart {
    curve: Curve,
    costs: Axis,
    weights: Axis,
    budget: Option<u64>,
    cost_name: String,
    weight_name: String,
}

impl Chart {
    pub(super) fn new(problem: &NamedInstance, curve: Curve, total_weight: u64) -> Self {
        let words = problem.vocabulary();
        let terms = problem.terms();
        let full_cost = curve.steps.last().map_or(0, |step| step.cost);
        // A little beyond, so that the last step has a width.
        let costs = Axis::new(0..full_cost + full_cost / 20 + 1, WIDTH);
        let weights = Axis::new(0..total_weight + total_weight / 50 + 1, HEIGHT);
        let members = terms.max_members.filter(|_| !problem.has_costs()).map(u64::from);
        Self {
            curve,
            budget: terms.budget.or(members).filter(|budget| costs.numbers.contains(budget)),
            costs: costs.with_decimals(problem.labels().decimals),
            weights: weights.with_decimals(terms.weight_decimals),
            cost_name: match problem.has_costs() {
                true if words.in_seconds => "seconds".to_owned(),
                true => "budget".to_owned(),
                false => format!("{}s", words.member),
            },
            weight_name: match terms.weights.is_empty() {
                true => format!("{}s", words.skill),
                false => "weight".to_owned(),
            },
        }
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { curve, costs, weights, .. } = self;
        let remarks = [
            self.budget.map(|_| "Red is your budget."),
            (!curve.is_whole).then_some("Where it is pale, a budget may buy more."),
        ];
        let caption = remarks.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let title = "The most that each budget covers".to_owned();
        let mut canvas = Canvas::new(title, costs, &self.cost_name, HEIGHT, &caption);
        canvas.label_side(weights, &self.weight_name, |distance| HEIGHT - distance);
        for (place, step) in curve.steps.iter().enumerate() {
            let next = curve.steps.get(place + 1);
            let left = costs.middle_of(step.cost);
            let right = next.map_or(WIDTH, |next| costs.middle_of(next.cost));
            let known = next.map_or(WIDTH, |_| costs.middle_of(step.best_up_to + 1));
            let top = HEIGHT - weights.middle_of(step.weight);
            canvas.rectangle(0, AT_LEAST, known..right, top..HEIGHT);
            canvas.rectangle(1, KNOWN, left..known, top..HEIGHT);
            canvas.rectangle(2, EDGE, left..right, top - STROKE..top + STROKE);
        }
        if let Some(at) = self.budget.map(|budget| costs.middle_of(budget)) {
            canvas.rectangle(3, BUDGET, at - STROKE..at + STROKE, 0.0..HEIGHT);
        }
        out.write_all(canvas.finish().as_bytes())
    }
}

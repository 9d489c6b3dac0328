//! Stands where the crate's own module of this name does, so that it can reach the simplex method.

#[path = "../../src/integer/exact.rs"]
mod exact;
#[path = "../../src/integer/lp/mod.rs"]
mod lp;
#[path = "../../src/integer/program.rs"]
mod program;

use hardnut_budget::{Budget, Effort, Lease};

use self::lp::{Basis, Lp, Outcome};
use self::program::{Program, Range, Row};
use crate::Shape;

pub(crate) fn optimum(shape: &Shape) -> f64 {
    let ranges = vec![Range { lower: 0, upper: 1 }; shape.costs.len()];
    let target = Row::new((0..).zip(shape.costs.iter().map(|cost| -cost)), 0, &ranges);
    let unit = (target.original_terms(1) - target.original_terms(0)) as f64;
    let rows = shape.rows.iter();
    let rows = rows.map(|(terms, least)| Row::new(terms.iter().copied(), (*least).into(), &ranges));
    let program = Program {
        rows: [target].into_iter().chain(rows).collect(),
        definitions: 0..0,
        target: 0,
        is_implied: Vec::new(),
        lemmas: Vec::new(),
        lease: Lease::default(),
        ranges: ranges.clone(),
    };
    let effort = &mut Effort::new(&Budget::new());
    let numbers: Vec<u32> = program.constraints().collect();
    let mut lp = Lp::new(&program, &numbers, &ranges, &Basis::default(), effort);
    lp.start_from(&Basis::default(), &ranges, effort);
    assert_eq!(lp.solve(f64::INFINITY, usize::MAX, effort), Outcome::Optimal);
    unit * lp.objective()
}

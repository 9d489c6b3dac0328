//! The simplex method against its own optimality conditions, which need no second solver.

use fastrand::Rng;
use hardnut_budget::{Budget, Effort};

use super::{Basis, Lp, Outcome};
use crate::integer::exact::Duals;
use crate::integer::{Program, Range, Row};

/// Rows of both signs, of which most hold at a hidden point.
fn program(size: usize, random: &mut Rng) -> Program {
    let ranges: Vec<Range> =
        (0..2 * size).map(|_| Range { lower: 0, upper: random.u32(1..6) }).collect();
    let hidden: Vec<u32> = ranges.iter().map(|range| random.u32(..=range.upper)).collect();
    let costs: Vec<(u32, i64)> =
        (0..ranges.len() as u32).map(|it| (it, random.i64(-9..=3))).collect();
    let mut rows = vec![Row::new(costs.into_iter(), 0, &ranges)];
    for _ in 0..size {
        let mut variables: Vec<u32> = (0..6).map(|_| random.u32(..ranges.len() as u32)).collect();
        variables.sort_unstable();
        variables.dedup();
        let terms: Vec<(u32, i64)> =
            variables.into_iter().map(|it| (it, random.i64(-3..=5))).collect();
        let value: i64 = terms.iter().map(|&(it, a)| a * i64::from(hidden[it as usize])).sum();
        rows.push(Row::new(
            terms.into_iter(),
            (value - random.i64(..).rem_euclid(2)).into(),
            &ranges,
        ));
    }
    let is_implied = vec![false; ranges.len()];
    Program {
        ranges,
        rows,
        definitions: 0..0,
        target: 0,
        is_implied,
        lemmas: Vec::new(),
        lease: Default::default(),
    }
}

/// The least that `target` times the objective can be within `ranges`, by weak duality.
fn dual_bound(program: &Program, duals: &Duals, target: f64, ranges: &[Range]) -> f64 {
    let mut reduced = vec![0.0; ranges.len()];
    program.target().add_to(-target, &mut reduced);
    let mut bound = 0.0;
    for &(number, dual) in duals.iter().filter(|(_, dual)| *dual > 0.0) {
        let row = &program.rows[number as usize];
        row.add_to(-dual, &mut reduced);
        bound += dual * row.least as f64;
    }
    let least = |(cost, range): (&f64, &Range)| {
        (cost * f64::from(range.lower)).min(cost * f64::from(range.upper))
    };
    bound + reduced.iter().zip(ranges).map(least).sum::<f64>()
}

/// Solves, and returns whether there is a solution. Either answer must carry its evidence.
fn solve_and_verify(lp: &mut Lp, program: &Program, ranges: &[Range], effort: &mut Effort) -> bool {
    match lp.solve(f64::INFINITY, 100_000, effort) {
        Outcome::Optimal => {
            let mut values = Vec::new();
            lp.read_values(ranges, &mut values);
            let is_within = |(value, range): (&f64, &Range)| {
                (f64::from(range.lower) - 1e-5..=f64::from(range.upper) + 1e-5).contains(value)
            };
            assert!(values.iter().zip(ranges).all(is_within));
            assert!(program.rows[1..].iter().all(|row| row.shortfall(&values) < 1e-5));
            let objective = program.target().shortfall(&values) - program.target().least as f64;
            assert!((objective - dual_bound(program, &lp.duals(), 1.0, ranges)).abs() < 0.01);
            assert!((objective - lp.objective()).abs() < 0.01);
            true
        }
        Outcome::Infeasible => {
            assert!(dual_bound(program, &lp.ray(), 0.0, ranges) > 0.5);
            false
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_answer_has_its_evidence_after_narrowing_and_rebuilding() {
    let effort = &mut Effort::new(&Budget::new());
    let mut rays = 0;
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let program = program(if seed < 2 { 600 } else { random.usize(1..40) }, random);
        let rows: Vec<u32> = program.constraints().collect();
        let mut ranges = program.ranges.clone();
        let mut lp = Lp::new(&program, &rows, &ranges, &Basis::default(), effort);
        lp.start_from(&Basis::default(), &ranges, effort);
        assert!(solve_and_verify(&mut lp, &program, &ranges, effort), "the hidden point is one");
        for _ in 0..30 {
            let variable = random.usize(..ranges.len());
            if !ranges[variable].is_fixed() {
                let value = random.u32(..=ranges[variable].upper);
                ranges[variable] = Range { lower: value, upper: value };
                lp.narrow(variable, ranges[variable]);
            }
            if random.u8(..4) == 0 {
                let basis = lp.basis();
                lp = Lp::new(&program, &rows, &ranges, &basis, effort);
                lp.start_from(&basis, &ranges, effort);
            }
            if !solve_and_verify(&mut lp, &program, &ranges, effort) {
                rays += 1;
                break;
            }
        }
    }
    assert!(rays > 100, "{rays}");
}

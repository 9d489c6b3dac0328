//! The sparse simplex method, timed against the library that it displaces, on the first relaxation
//! of some covering problems. docs/benchmarks.md has the method and the figures.

// The method is private to the crate, so it is compiled into this program too.
#[path = "../../src/arithmetic.rs"]
mod arithmetic;
#[allow(dead_code, unused_imports)]
mod integer;
#[allow(dead_code)]
#[path = "../../src/lists.rs"]
mod lists;

use std::time::Instant;

use fastrand::Rng;
use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// Minimise `costs·x` with each x from 0 to 1, where each row's terms add up to at least its number.
struct Shape {
    costs: Vec<i64>,
    rows: Vec<(Vec<(u32, i64)>, i64)>,
}

fn main() {
    let random = &mut Rng::with_seed(1);
    let shapes = [
        ("Staffing", staffing(300, 40, random)),
        ("Staffing", staffing(2000, 300, random)),
        ("A budget", with_budget(staffing(1500, 300, random), random)),
        ("Dominating set", dominating_set(1000, random)),
        ("Dominating set", dominating_set(5000, random)),
        ("Dominating set", dominating_set(10_000, random)),
    ];
    println!(
        "| Relaxation | Rows | Columns | hardnut | microlp | Ratio |\n|---|---|---|---|---|---|"
    );
    for (name, shape) in shapes {
        let (own_optimum, ours) = fastest_of_three(|| integer::optimum(&shape));
        let (optimum, theirs) = fastest_of_three(|| by_microlp(&shape));
        assert!((own_optimum - optimum).abs() < 1e-5 * optimum.abs(), "{own_optimum}, {optimum}");
        let size = format!("{} | {}", shape.rows.len(), shape.costs.len());
        println!("| {name} | {size} | {ours:.4} s | {theirs:.4} s | {:.1}× |", theirs / ours);
    }
}

/// The optimum, and the seconds that it took.
fn fastest_of_three(solve: impl Fn() -> f64) -> (f64, f64) {
    let runs = [(); 3].map(|()| {
        let start = Instant::now();
        (solve(), start.elapsed().as_secs_f64())
    });
    runs.into_iter().min_by(|one, other| one.1.total_cmp(&other.1)).expect("there are three")
}

fn by_microlp(shape: &Shape) -> f64 {
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let variables: Vec<_> =
        shape.costs.iter().map(|&cost| problem.add_var(cost as f64, (0.0, 1.0))).collect();
    for (terms, least) in &shape.rows {
        let terms: Vec<_> =
            terms.iter().map(|&(it, a)| (variables[it as usize], a as f64)).collect();
        problem.add_constraint(&terms[..], ComparisonOp::Ge, *least as f64);
    }
    problem.solve().expect("it is feasible").into_solution().expect("no limit is set").objective()
}

fn staffing(people: u32, skills: usize, random: &mut Rng) -> Shape {
    let mut rows = vec![(Vec::new(), 1); skills];
    for person in 0..people {
        let count = random.usize(3..10);
        for skill in random.choose_multiple(0..skills, count) {
            rows[skill].0.push((person, 1));
        }
    }
    Shape { costs: (0..people).map(|_| random.i64(1..=100)).collect(), rows }
}

/// Each need gains a variable that says whether it is met, and the costs become a row.
fn with_budget(mut shape: Shape, random: &mut Rng) -> Shape {
    let spending = (0..).zip(&shape.costs).map(|(person, cost)| (person, -cost)).collect();
    shape.costs.fill(0);
    for (terms, least) in &mut shape.rows {
        terms.push((shape.costs.len() as u32, -std::mem::take(least)));
        shape.costs.push(-random.i64(1..10));
    }
    shape.rows.push((spending, -150));
    shape
}

/// Of random points in a square, each joined to the six or so that are near it.
fn dominating_set(size: usize, random: &mut Rng) -> Shape {
    let points: Vec<(f64, f64)> = (0..size).map(|_| (random.f64(), random.f64())).collect();
    let radius = (2.0 / size as f64).sqrt();
    let row = |&(x, y): &(f64, f64)| {
        let near =
            (0..).zip(&points).filter(|(_, other)| (other.0 - x).hypot(other.1 - y) <= radius);
        (near.map(|(vertex, _)| (vertex, 1)).collect(), 1)
    };
    Shape { costs: vec![1; size], rows: points.iter().map(row).collect() }
}

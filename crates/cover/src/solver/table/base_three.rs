//! The table as the textbooks have it, and the test that holds the two forms equal.

use fastrand::Rng;
use hardnut_budget::{Budget, Effort};

use super::{MAX_ROWS, cheapest_cover};
use crate::Instance;
use crate::solver::problem::Problem;

/// Digit r of a state, in base 3, is how many more holders row r needs.
fn least_cost(problem: &Problem) -> Option<u64> {
    let power = |row: u32| 3usize.pow(row);
    let needs = (0..).zip(&problem.needs).map(|(row, &need)| need as usize * power(row));
    let mut least = vec![None; needs.sum::<usize>() + 1];
    least[0] = Some(0);
    for (rows, &cost) in problem.columns.iter().zip(&problem.costs) {
        // Downwards, so that no column is taken twice.
        for state in (1..least.len()).rev() {
            let helped = rows.iter().map(|&row| power(row)).filter(|power| state / power % 3 > 0);
            let with_column = least[state - helped.sum::<usize>()].map(|rest| rest + cost);
            least[state] = least[state].into_iter().chain(with_column).min();
        }
    }
    least.pop()?
}

#[test]
fn two_masks_agree_with_base_three() {
    let rng = &mut Rng::with_seed(3);
    let mut covers = 0;
    for _ in 0..300 {
        let rows = rng.u32(1..=MAX_ROWS as u32);
        let mut instance = Instance::with_needs((0..rows).map(|_| rng.u32(1..=2)).collect());
        for _ in 0..rng.u32(..20) {
            instance.add_candidate(rng.u64(..50), (0..rows).filter(|_| rng.u8(..3) == 0)).unwrap();
        }
        let problem = Problem::new(&instance, 1);
        let cover = cheapest_cover(&problem, &mut Effort::new(&Budget::new()));
        let cost = |cover: &Vec<u32>| cover.iter().map(|&one| problem.costs[one as usize]).sum();
        assert_eq!(cover.as_ref().map(cost), least_cost(&problem), "{instance:?}");
        if let Some(cover) = cover {
            let held =
                problem.columns.select(&cover, &Vec::from_iter(0..rows)).counts(rows as usize);
            assert!(held.iter().zip(&problem.needs).all(|(held, need)| held >= need));
            covers += 1;
        }
    }
    assert!(covers > 100);
}

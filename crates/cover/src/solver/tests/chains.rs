//! Problems in which each candidate holds a few neighbouring skills.

use fastrand::Rng;
use hardnut_budget::Effort;

use super::brute_force::minimal_teams;
use super::{cost, one_thread, solve_and_check};
use crate::solver::presolve::{KEEPING_THE_OPTIMUM, presolve};
use crate::solver::problem::Problem;
use crate::{Instance, Options};

#[test]
fn presolving_a_chain_in_any_order_takes_linear_work() {
    let (length, rng) = (30_000, &mut Rng::with_seed(40));
    for width in [2, 3, 10] {
        let mut starts = Vec::from_iter(0..length);
        rng.shuffle(&mut starts);
        let mut chain = Instance::with_needs(vec![1; (length + width - 1) as usize]);
        starts.iter().for_each(|&start| _ = chain.add_candidate(1, start..start + width).unwrap());
        let mut effort = Effort::new(&one_thread());
        let (rest, _) = presolve(Problem::new(&chain, 1), KEEPING_THE_OPTIMUM, &mut effort);
        let least = u64::from((length + width - 1).div_ceil(width));
        assert_eq!((rest.row_count(), rest.taken.cost), (0, least));
        assert!(effort.spent() < 1000 * u64::from(length * width));
        assert_eq!(cost(&solve_and_check(&chain, Options::new(), &one_thread())), Some(least));
    }
}

#[test]
fn short_chains_with_costs_and_needs_agree_with_brute_force() {
    let rng = &mut Rng::with_seed(41);
    for _ in 0..500 {
        let mut chain = Instance::with_needs((0..12).map(|_| rng.u32(..8) / 6 + 1).collect());
        for start in 0..12 {
            chain.add_candidate(rng.u64(1..3), start..(start + rng.u32(2..5)).min(12)).unwrap();
        }
        chain.set_need(0, 1);
        let least = minimal_teams(&chain).first().map(|team| team.cost);
        assert_eq!(
            cost(&solve_and_check(&chain, Options::new(), &one_thread())),
            least,
            "{chain:?}"
        );
    }
}

//! The solver as a whole, against brute force and the checker of certificates.

mod alternatives;
pub(super) mod brute_force;
mod certificates;
mod chains;
mod earlier;
pub(super) mod families;
mod forged_leaves;
mod forgeries;
mod hard;
mod limits;
mod neighbourhoods;
mod optima;
mod provers;
mod tables;

use hardnut_budget::Budget;
use hardnut_proof::cover::Claim;
use hardnut_proof::{Certificate, Watch};

use crate::{Instance, Labels, Options, Solution, solve};

fn one_thread() -> Budget {
    Budget::new().with_threads(1)
}

/// Names candidates `c0`, `c1`, … and skills `s0`, `s1`, ….
fn certificate_of(instance: &Instance, solution: Solution, decimals: u32) -> Certificate<Claim> {
    let names = |letter, count| (0..count).map(|number| format!("{letter}{number}")).collect();
    let candidates = names('c', instance.candidate_count());
    let labels = Labels { candidates, skills: names('s', instance.skill_count()), decimals };
    solution.into_certificate(instance, labels).expect("a proof was asked for")
}

/// Solves with a proof, which the checker must accept.
fn solve_and_check(instance: &Instance, options: Options, budget: &Budget) -> Solution {
    let solution = solve(instance, &options.with_proof(true), budget);
    if let Err(rejection) = certificate_of(instance, solution.clone(), 0).check(&mut Watch::none())
    {
        panic!("{rejection}: {instance:?}");
    }
    solution
}

fn cost(solution: &Solution) -> Option<u64> {
    solution.team.as_ref().map(|team| team.cost)
}

//! Weighted set multicover, solved to proved optimality.
//!
//! Candidates have a cost and some skills, and each skill needs a number of holders. [`solve`]
//! finds the cheapest team of an [`Instance`], which is all numbers; a [`Question`] adds
//! [`Terms`] such as a budget or rules; and [`staffing`] adds names, decimal costs and files.
//!
//! ```
//! use hardnut_budget::Budget;
//! use hardnut_cover::{Instance, Options, Status, solve};
//!
//! let mut instance = Instance::with_needs(vec![1, 2]);
//! instance.add_candidate(30, [0, 1])?;
//! instance.add_candidate(25, [0])?;
//! instance.add_candidate(10, [1])?;
//! instance.add_candidate(15, [1])?;
//!
//! let solution = solve(&instance, &Options::new(), &Budget::new());
//! assert_eq!(solution.status, Status::Optimal);
//! assert_eq!(solution.team.map(|team| (team.cost, team.members)), Some((40, vec![0, 2])));
//! # Ok::<(), hardnut_cover::InstanceError>(())
//! ```

mod arithmetic;
mod certificate;
mod instance;
mod integer;
mod lists;
mod planner;
mod solution;
mod solver;
pub mod staffing;
mod terms;

pub use certificate::Labels;
pub use hardnut_proof::cover::{Role, Status};
pub use instance::{Instance, InstanceError, Shortfall};
pub use planner::{
    Best, Certified, Claimed, Clash, Curve, Demand, FollowUps, NeedChange, Outcome, Placement,
    Plan, Question, RuleCost, Step, Training, WhatIf,
};
pub use solution::{Options, Solution, Team};
pub use solver::{StateEncoding, TableError, least_cost_by_table, solve};
pub use terms::{Group, Rule, RuleKind, Terms};

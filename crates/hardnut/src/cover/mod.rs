//! What is the cheapest team that holds every skill often enough?
//!
//! This is weighted set multicover, to which a budget, rules, capacities and reuse may be added.
//! A [`Problem`] is a value to solve or prove, and [`Cover`] reads
//! one from files:
//!
//! ```
//! use hardnut::cover::Cover;
//! use hardnut::{Budget, InMemory, Request};
//!
//! let staff = "name,cost,skills\nAna,30,Math;Art\nBo,20,Math\nCyril,15.50,Art\n";
//! let mut request = Cover::default();
//! request.files.push("staff.csv".to_owned());
//! let answer = request.answer(&InMemory::new().with("staff.csv", staff), &Budget::new())?;
//! assert_eq!(answer.chosen, ["Ana"]);
//! # Ok::<(), hardnut::Error>(())
//! ```
//!
//! For a large problem that needs no names, build an [`Instance`] and call [`solve`].

mod answer;
mod answering;
mod conditions;
mod describe;
mod export;
mod follow_ups;
mod inquiry;
mod map;
mod parts;
mod plot;
mod problem;
mod reading;
mod request;
mod settings;
mod surplus;
mod text;

pub use answer::Staffing;
pub use conditions::Condition;
pub use follow_ups::{CurveStep, NeedChange, RuleCost, Scenario, Training, WhatIf};
pub use hardnut_cover::staffing::{Axis, Decimal, Document, InputFormat};
pub use hardnut_cover::{
    Instance, InstanceError, Labels, Options, Role, Shortfall, Solution, Status, Team, solve,
};
pub use parts::{Alternative, Goals, LeftOut, Member, Supply};
pub use problem::{Candidate, Problem};
pub(crate) use reading::Read;
pub use request::{Cover, DecimalMark};

//! What is the cheapest team that holds every skill often enough?
//!
//! [`Cover`] answers from files, in the user's own names:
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
//! For a problem that is held in memory as numbers, build an [`Instance`] and call [`solve`].

mod answer;
mod export;
mod request;
mod surplus;
mod text;

pub use answer::{Alternative, LeftOut, Member, Staffing, Supply};
pub use hardnut_cover::staffing::{Axis, Decimal, Document, InputFormat};
pub use hardnut_cover::{
    Instance, InstanceError, Labels, Options, Role, Shortfall, Solution, Status, Team, solve,
};
pub use request::{Cover, DecimalMark};

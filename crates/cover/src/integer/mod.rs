//! Branch and cut for any rows of integers, with a proof. It knows nothing of teams.
//!
//! A [`Program`] goes to a [`search`](search::search). At the [`root`], a [first-order
//! method](first_order) gives a large program a bound at once, and the sparse dual simplex method in
//! [`lp`] solves the relaxation. The [`tree`] then takes the [`node`] with the least bound and
//! plunges from it, [`branching`] by pseudocosts. If it grows long, [`cutting`] tries [`gomory`]
//! cuts. It takes turns with its [`Guide`]'s heuristic and with searches of a [`neighbourhood`].
//! Floating point only proposes: each bound is computed in integers by [`exact`], and goes to the
//! [`proof_log`].
//!
//! Turns are measured in steps, so a search repeats exactly. Unless its comment derives it, a
//! threshold is a matter of tuning, and never decides whether an answer is right.

mod branching;
mod cutting;
mod exact;
mod first_order;
mod gomory;
mod lp;
mod neighbourhood;
mod node;
mod program;
mod proof_log;
mod root;
mod search;
mod tree;

pub(crate) use exact::INFINITE;
pub(crate) use program::{Program, Range, Row};
pub(crate) use search::{Found, Guide, Task, search};

//! Relations, the languages that they form, and networks of constraints over them.

pub(crate) mod bits;
mod clause;
mod diagram;
mod language;
mod network;
mod relation;

pub(crate) use clause::{Clause, greedy_cover};
pub(crate) use diagram::{Diagram, Node};
pub use language::{Freedoms, Language, NamedRelation};
pub use network::{Argument, Constraint, Literal, Network};
pub use relation::{Relation, Tuple};

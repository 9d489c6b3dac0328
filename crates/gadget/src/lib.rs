//! Gadgets between Boolean constraints, or proof that none exists.
//!
//! A [`Relation`] is a set of allowed tuples of 0 and 1, and a [`Network`] applies the relations of
//! a [`Language`] to input and auxiliary variables. It simulates a target when the inputs that
//! extend to a solution are exactly the target's tuples; it is then a gadget for that target.
//!
//! In the terms of constraint satisfaction, a gadget is a *primitive positive definition* of the
//! target: a formula `T(x) ⇔ ∃a R₁(…) ∧ … ∧ Rₘ(…)` of conjunction and existential quantifiers
//! alone. Textbooks also allow `=` in it; here that is one of the [`Freedoms`].
//!
//! | Question | Module | Method |
//! |---|---|---|
//! | Is there a gadget? | `decide` | Polymorphisms, and Post's lattice |
//! | Which is the smallest? | `search` | Iterative deepening with a transposition table |
//! | What is a good one, if that is out of reach? | `construct` | Clauses or equations, then local search |
//! | Is this one right? | `evaluate` | A SAT solver |
//!
//! [`find()`] shares the work among those four. Without auxiliary variables the question is one of
//! logic minimisation, which [`minimise`] answers in the module `logic`.
//!
//! ```
//! use hardnut_budget::Budget;
//! use hardnut_gadget::{Finding, Freedoms, Language, Method, NamedRelation, Relation, find};
//!
//! let one = NamedRelation::new("ONE", Relation::from_fn(3, |tuple| tuple.count_ones() == 1));
//! let or = NamedRelation::new("OR2", Relation::from_fn(2, |tuple| tuple != 0));
//! let language = Language::new([one], Freedoms::default())?;
//!
//! let Finding::Found(gadget) = find(&or, &language, Method::Smallest, &Budget::new())? else {
//!     panic!("ONE simulates everything");
//! };
//! assert_eq!(gadget.network.constraints().len(), 4);
//! # Ok::<(), hardnut_gadget::Error>(())
//! ```
#![forbid(unsafe_code)]

mod certificate;
mod construct;
mod decide;
mod error;
mod evaluate;
mod find;
mod logic;
mod model;
mod read;
mod reduce;
mod remedies;
mod sbox;
mod search;
#[cfg(test)]
mod tests;

pub use construct::Step;
pub use decide::{Breach, Class, Classification, Failure, Obstacle, Operation, classify};
pub use error::Error;
pub use evaluate::Evaluator;
pub use find::{Finding, Gadget, Method, find};
pub use logic::{
    Bits, Cube, Form, Function, Goal, Implicant, Minimised, Propagation, Value, minimise,
};
pub use model::{
    Argument, Constraint, Freedoms, Language, Literal, NamedRelation, Network, Relation, Tuple,
};
pub use read::{
    BUILTIN_EXAMPLES, NamedNetwork, NetworkFault, NetworkRules, Reading, builtin, input_list,
    is_name, is_variable, read_dimacs, read_function, read_network, read_relations, read_sbox,
};
pub use reduce::{Formula, Reduced, Reduction, reduce};
pub use remedies::{remedies_for_gadget, remedies_for_reduction};
pub use sbox::{Sbox, SboxTable};

//! Whether each variable is a number, a list or a string, settled before any search.
//!
//! No type is written down. `infer` finds them from how each variable is used, and from the
//! position where the rules leave that open: `s[1:]` suits a list and a string alike. `lower` then
//! rewrites the rules for a machine that has only numbers and lists of numbers.

mod infer;
mod lower;

pub(super) use infer::Inference;
pub(super) use lower::Lowering;

//! Relations, functions, networks and formulas as people write them.

mod builtin;
mod definition;
mod dimacs;
mod formula;
mod function;
mod minterms;
mod network;
mod pla;
mod relations;
mod rows;
mod sbox;
mod scanner;
mod truth_table;

pub use builtin::{BUILTIN_EXAMPLES, builtin};
pub use dimacs::read_dimacs;
pub use formula::is_variable;
pub use function::read_function;
pub use network::{NamedNetwork, NetworkFault, NetworkRules, input_list, read_network};
pub use relations::read_relations;
pub use sbox::read_sbox;
pub use scanner::is_name;

/// What was read, with remarks on how it was understood.
#[derive(Clone, Debug)]
pub struct Reading<T> {
    /// The content.
    pub content: T,
    /// Each is one printable sentence.
    pub notes: Vec<String>,
}

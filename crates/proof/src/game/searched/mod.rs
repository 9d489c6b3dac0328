//! Games that only a search can settle.

mod chomp;
mod cram;
mod node_kayles;

pub use chomp::Chomp;
pub use cram::Cram;
pub use node_kayles::NodeKayles;

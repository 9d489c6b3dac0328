//! Impartial games: outcomes, Grundy values, winning moves and periods.

mod adjacency;
mod catalogue;
mod chomp;
mod classic;
mod cram;
mod edge_list;
mod error;
mod graph;
mod hackenbush;
mod heap_game;
pub mod heaps;
mod node_kayles;
pub mod nut_chocolate;
mod part;
pub mod rules;
pub mod search;
mod sum;
mod tabulation;

pub use catalogue::{Listing, listings};
pub use error::Error;
pub use part::{Cell, Picture, Touch};
pub use sum::{Analysis, Columns, Drawing, Reason, Row, Sum, SumMove};
pub use tabulation::Tabulation;

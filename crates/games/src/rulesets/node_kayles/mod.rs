//! Node Kayles: a move removes a vertex of a graph together with its neighbours.
//!
//! A `position` is what is left of a user's `graph`. The `game` that is searched numbers connected
//! graphs by their structure: a large one as a `component`, and a small one in the words of
//! `dense`.

mod component;
mod dense;
mod game;
mod graph;
mod position;
#[cfg(test)]
mod tests;

pub(crate) use position::read;

//! Cram: a move lays a domino on two free squares of a board, across or down.
//!
//! A `board` is a `grid` of any size. Its `kernel` searches its regions: by the `fast` search if
//! they fit, or else by the general one, as a `bitboard` in a `layout` or square by square.

mod bitboard;
mod board;
mod fast;
mod grid;
mod kernel;
mod layout;
#[cfg(test)]
mod tests;

pub(crate) use board::read;

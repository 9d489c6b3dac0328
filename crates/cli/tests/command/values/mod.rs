//! `game values`, `period`, `quotient` and `survey`, heap games in `solve`, and nut chocolate.

mod checkpoint;
mod lost;
mod misere;
mod nut_chocolate;
mod period;
mod solve;
mod tables;

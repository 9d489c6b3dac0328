//! `game values`, `period` and `survey`, heap games in `solve`, and nut chocolate.

mod checkpoint;
mod nut_chocolate;
mod period;
mod solve;
mod tables;

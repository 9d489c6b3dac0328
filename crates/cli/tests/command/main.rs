//! The built command, run as a user runs it. One binary keeps linking short.

mod cover;
mod frame;
mod gadget;
mod game;
mod gaps;
mod rules;
mod sandbox;
mod serve;
mod values;

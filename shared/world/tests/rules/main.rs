//! The rules of a room and of a stay in it, as small scenes on a clock that each test turns itself.

mod anything;
mod beats;
mod clocks;
mod doors;
mod dozing;
mod echoes;
mod hides;
mod interiors;
mod keys;
mod modes;
mod reports;
mod scene;
mod seats;
mod townsfolk;
mod visits;
mod walking;

//! The rules of a room and of a stay in it, as small scenes on a clock that each test turns itself.

mod anything;
mod beats;
mod echoes;
mod keys;
mod liveness;
mod manners;
mod modes;
mod scene;
mod seats;
mod townsfolk;
mod visits;
mod walking;

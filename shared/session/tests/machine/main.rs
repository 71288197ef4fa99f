//! The session machine, with a real node behind it, as small scenes on a clock that each test turns itself.

mod admission;
mod cost;
mod liveness;
mod load;
mod merging;
mod moderation;
mod rate_limits;
mod requests;
mod scene;
mod vectors;

//! A Plaza client for bots and tests.
//!
//! A [`Connection`] is one socket and does only what it is told. A [`Client`] keeps a collector in the plaza: it
//! pings, notices a drop, comes back to its seat, and keeps a [`View`] of the room and a [`Clock`].

mod back_off;
mod client;
mod clock;
mod connection;
mod endpoint;
mod error;
pub mod fetch;
mod lag;
mod presence;
mod read;
mod view;

pub use client::{Client, Event, Options};
pub use clock::Clock;
pub use connection::Connection;
pub use endpoint::Endpoint;
pub use error::Error;
pub use lag::Lag;
pub use presence::{Drawn, Track};
pub use read::read;
pub use view::View;

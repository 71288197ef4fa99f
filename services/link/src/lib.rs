//! The pipe between a gateway and a node. It doesn't know what the messages mean.

mod ends;
mod error;
mod frames;
mod noise;
mod pipe;
mod records;

pub use ends::{Link, Sender};
pub use error::LinkError;
pub use pipe::Pipe;

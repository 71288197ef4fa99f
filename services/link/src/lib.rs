//! The pipe between a gateway and a node. It doesn't know what the messages mean.

mod error;
mod frames;
mod noise;
mod pipe;
mod records;

pub use error::LinkError;
pub use pipe::{Link, Pipe, Sender};

//! The pipe between a gateway and a node. It doesn't know what the messages mean.

mod pipe;

pub use pipe::{Link, LinkError, Pipe, Sender};

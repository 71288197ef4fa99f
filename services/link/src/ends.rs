//! The two ends of a link, whether it crosses a network or stays in this process.

use crate::LinkError;
use crate::pipe::{Outbox, Wire};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// Dropping it ends the link.
pub enum Sender<T> {
    Remote(Outbox),
    Local(UnboundedSender<T>),
}

impl<T: Serialize> Sender<T> {
    pub fn send(&self, message: T) {
        match self {
            Self::Remote(outbox) => outbox.send(&message),
            Self::Local(channel) => _ = channel.send(message),
        }
    }
}

pub enum Link<T> {
    Remote(Box<Wire>),
    Local(UnboundedReceiver<T>),
}

impl<T: DeserializeOwned> Link<T> {
    /// One direction of a link within a thread. Its reader runs in turn with its writer, so it needs no limit.
    pub fn local() -> (Sender<T>, Self) {
        let (sender, receiver) = unbounded_channel();
        (Sender::Local(sender), Self::Local(receiver))
    }

    /// Carries messages until either end stops. `hear` gets all that has arrived, so a busy reader gets more at once.
    pub async fn run(self, mut hear: impl FnMut(Vec<T>)) -> Result<(), LinkError> {
        match self {
            Self::Remote(wire) => wire.run(hear).await,
            Self::Local(mut receiver) => loop {
                let mut messages = Vec::new();
                if receiver.recv_many(&mut messages, usize::MAX).await == 0 {
                    return Err(LinkError::Closed);
                }
                hear(messages);
            },
        }
    }
}

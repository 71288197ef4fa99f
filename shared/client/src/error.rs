//! What can go wrong between a client and a gateway.

use plaza_protocol::Goodbye;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("`{0}` is not an address like ws://HOST:PORT/v1/plaza")]
    Address(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("no answer in time")]
    Silence,
    #[error("it answered with HTTP status {0}")]
    Status(u16),
    #[error("its answer is not a plaza's: {0}")]
    Answer(String),
    #[error("the server said goodbye: {}", .0.name())]
    Bye(Goodbye),
    #[error("the socket closed")]
    Closed,
}

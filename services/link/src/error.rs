//! Why a link did not open, or ended.

use plaza_cluster::handshake::Mismatch;
use std::io;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the other end closed the link")]
    Closed,
    #[error("the other end sent something that is not a link message")]
    Unreadable,
    #[error("something between the two ends changed the link's bytes")]
    Tampered,
    #[error("the other end did not answer in time")]
    Silent,
    #[error("the other end stopped reading")]
    Backlog,
}

impl LinkError {
    /// Its label in `plaza_link_failures_total`.
    pub fn reason(&self, was_open: bool) -> &'static str {
        match self {
            Self::Mismatch(_) => "mismatch",
            _ if was_open => "lost",
            _ => "unreachable",
        }
    }
}

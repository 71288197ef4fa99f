//! All that a gateway decides about its collectors, as one state machine with no I/O.
//!
//! Frames, link messages, operator commands and ticks go into [`Sessions`], and [`Output`]s come out. The gateway
//! and the simulation drive the same code.

mod admission;
mod book;
mod broadcast;
mod connection;
mod echoes;
mod hide_list;
pub mod liveness;
pub mod load;
mod outputs;
mod player;
mod players;
pub mod rate_limits;
mod requests;
mod sessions;

pub use book::LineBook;
pub use connection::Frame;
pub use outputs::{Observation, Output, Outputs, payloads};
pub use player::Player;
pub use plaza_cluster::gateway::SocketId;
pub use sessions::Sessions;

use plaza_protocol::ServerMs;
use plaza_town::Zones;
use plaza_world::clock::Now;
use plaza_world::{GatewayId, Setting};

pub struct Config {
    pub id: GatewayId,
    pub setting: Setting,
    pub zones: Zones,
    /// Reports name people, so rooms remember what everybody has just done.
    pub named_reports: bool,
    pub sockets_max: usize,
    /// How many of one collector's inputs may await their room.
    pub unanswered_max: usize,
    /// How far ahead of the real time a previewed town's clock is.
    pub preview_ms: i64,
}

impl Config {
    /// The time for tokens, sanctions and walks, which a preview must not shift.
    fn real(&self, now: Now) -> ServerMs {
        now.wall - self.preview_ms
    }
}

//! The HTTP side: the public routes, and the upgrade to a WebSocket.

mod asset;
mod policy;
mod privacy;
mod quiet;
mod routes;
mod upgrade;

pub use asset::Asset;
pub use policy::FrameAncestor;
pub use privacy::Notice;
pub use routes::Site;

//! The HTTP side: accepting connections, the public routes, and the upgrade to a WebSocket.

mod asset;
mod privacy;
mod routes;
mod server;
mod upgrade;

pub use asset::Asset;
pub use routes::Site;
pub use server::serve;

//! Who a `hello` is from, and what they may do. Guest keys, tokens and accounts go no further than this crate.
//!
//! It has no I/O and reads no clock: public keys and the time come in as arguments.

mod authenticator;
mod claims;
mod crypto;
mod ids;
mod public_keys;
mod signatures;

pub use authenticator::{Authenticator, Identity, Pass, Policy, Rejection};
pub use claims::{NBF_LEEWAY_SECS, YEARS_MAX};
pub use ids::Ids;
pub use public_keys::{BadKeySet, PublicKeys};
pub use signatures::{Login, sign_claims};

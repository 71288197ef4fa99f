//! What the records are, and what each action does to them. Nothing here has I/O or reads a clock.

mod cases;
mod draft;
mod ledger;
pub mod limits;
mod record;
#[cfg(test)]
pub(crate) mod tests;

pub use cases::open_cases;
pub use draft::{Change, Draft, Refusal};
pub use ledger::Ledger;
pub use record::*;

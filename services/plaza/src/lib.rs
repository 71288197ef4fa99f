//! A server for a small pixel town.

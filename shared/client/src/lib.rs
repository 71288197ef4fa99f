//! A Plaza client for bots and tests.

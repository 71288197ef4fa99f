//! Whole-system tests and the seeded simulation.

//! Simulated collectors and what they saw.

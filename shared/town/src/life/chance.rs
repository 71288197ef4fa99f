//! Random numbers that every build and machine agrees on. A library's could change with its version, and two nodes
//! of neighbouring releases would then show different towns.

use std::ops::RangeInclusive;

/// SplitMix64.
pub(crate) struct Chance(u64);

impl Chance {
    /// The same parts give the same numbers.
    pub fn of(parts: [u64; 4]) -> Self {
        parts.into_iter().fold(Self(0), |chance, part| Self(Self(chance.0 ^ part).next()))
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        range.start() + (self.next() % (range.end() - range.start() + 1) as u64) as i64
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn pick<T: Copy>(&mut self, choice: &[T]) -> T {
        choice[(self.next() % choice.len() as u64) as usize]
    }
}

/// FNV-1a of a townsperson's id, so that adding or reordering people changes nobody else's day.
pub(crate) fn salt_of(id: &str) -> u64 {
    id.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

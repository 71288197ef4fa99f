//! A routine string: it gives three to seven points, or says what is wrong.
#![no_main]

use plaza_town::limits::{POINTS_MAX, POINTS_MIN};

libfuzzer_sys::fuzz_target!(|routine: &str| {
    match plaza_town::parse_routine(routine) {
        Ok(points) => {
            assert!((POINTS_MIN..=POINTS_MAX).contains(&points.len()));
            points.iter().for_each(|point| _ = point.facing());
        }
        Err(slips) => assert!(!slips.is_empty()),
    }
});

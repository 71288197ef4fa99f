//! How often one collector may send each thing.

use plaza_protocol::Refusal;
use plaza_session::rate_limits::{Rate, RateLimits};
use plaza_world::Target;
use plaza_world::clock::Steady;

/// Each rate, with the gap that it must keep and how many may come at once.
const LIMITS: [(Rate, i64, usize); 11] = [
    (Rate::Frame, 25, 126),
    (Rate::Hello, 1_000, 5),
    (Rate::Say, 2_000, 1),
    (Rate::Emote, 1_000, 1),
    (Rate::Show, 1_000, 1),
    (Rate::Dress, 1_000, 1),
    (Rate::Face, 125, 9),
    (Rate::Ping, 250, 8),
    (Rate::Report, 20_000, 3),
    (Rate::Hide, 1_000, 4),
    (Rate::Echoes, 2_000, 1),
];

#[test]
fn each_rate_has_its_own_burst_however_long_the_rest_before() {
    let mut limits = RateLimits::default();
    for now in [Steady(0), Steady(3_600_000)] {
        for (rate, _, burst) in LIMITS {
            assert_eq!((0..200).filter(|_| limits.spend(rate, now).is_ok()).count(), burst, "{rate:?}");
            assert_eq!(limits.spend(rate, now), Err(Refusal::TooFast), "{rate:?}");
        }
    }
}

#[test]
fn nothing_is_sustained_above_its_rate() {
    for (rate, gap_ms, burst) in LIMITS {
        let mut limits = RateLimits::default();
        let taken = (0..120_000).step_by(5).filter(|ms| limits.spend(rate, Steady(*ms)).is_ok()).count();
        let sustained = (120_000 / gap_ms) as usize;
        assert!((sustained..=sustained + burst).contains(&taken), "{rate:?}: {taken}");
    }
}

#[test]
fn a_client_that_keeps_each_gap_exactly_is_not_refused_for_jitter() {
    for (rate, gap_ms, _) in LIMITS {
        let mut limits = RateLimits::default();
        for count in 0..100 {
            let now = Steady(count * gap_ms + [120, 0, 60][count as usize % 3]);
            assert_eq!(limits.spend(rate, now), Ok(()), "{rate:?}");
        }
    }
}

#[test]
fn one_figure_is_shown_a_card_once_a_minute() {
    let mut limits = RateLimits::default();
    let mut show = |person, ms| {
        let (to, now) = (Target::Townsperson(person), Steady(ms));
        limits.spend_on_showing(&to, now).map(|()| limits.shown(to, now)).is_ok()
    };
    assert_eq!([show(0, 0), show(1, 1_000), show(0, 59_000), show(0, 60_000)], [true, true, false, true]);
}

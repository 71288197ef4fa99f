//! The clock that routines are read on.

use super::MINUTE_MS;
use crate::Zone;
use plaza_protocol::ServerMs;

/// What a room's clock shows in a UTC minute, as minutes since 1970 began on it.
///
/// A town's check proves that each walk ends before the next begins, but only on a clock that never jumps. So where
/// walks can outlast a minute by `overrun`, this one stands still for that long before and after a change of daylight
/// saving. That leaves time to finish one walk before the jump, and to make any walk that the jump calls for.
pub(super) fn read(zone: Zone, minute: i64, overrun: i64) -> i64 {
    let offset = |minute: i64| zone.offset_secs(ServerMs(minute.saturating_mul(MINUTE_MS))).div_euclid(60);
    let own = offset(minute);
    let jump_ahead = (minute + 1..=minute + overrun).find(|&later| offset(later) != own);
    let jump_behind = (minute - overrun..minute).rfind(|&earlier| offset(earlier) != own).map(|last| last + 1);
    let shown = match (jump_ahead, jump_behind) {
        (Some(jump), _) => jump - overrun - 1,
        (_, Some(jump)) => jump + overrun,
        _ => minute,
    };
    shown + own
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_long_walks_the_clock_waits_on_both_sides_of_a_jump() {
        let jump = chrono::DateTime::parse_from_rfc3339("2027-03-28T01:00:00Z").unwrap().timestamp() / 60;
        let london = "Europe/London".parse().unwrap();
        let shown = |overrun| (-4..4).map(|after| read(london, jump + after, overrun) % 1440).collect::<Vec<_>>();
        assert_eq!(shown(0), [56, 57, 58, 59, 120, 121, 122, 123]);
        assert_eq!(shown(2), [56, 57, 57, 57, 122, 122, 122, 123]);
    }
}

//! Where a recording starts and stops.

use crate::scene::{NOON, TOWN, offset};
use plaza_protocol::Tile;
use plaza_town::Spot;
use plaza_world::visits::Visit;

/// A visit that paces beside the arrival tile at these times, and whether it still goes on.
fn paced(times: &[i64]) -> (Visit, bool) {
    let mut visit = Visit::begin(TOWN.arrival(), NOON);
    let goes_on = (1..)
        .zip(times)
        .all(|(step, ms)| visit.step(&TOWN, Spot::on_plaza(offset(TOWN.arrival(), step % 2, 0)), NOON + *ms));
    (visit, goes_on)
}

fn times(visit: Visit) -> Vec<u32> {
    visit.finish().unwrap().into_iter().map(|(.., ms)| ms).collect()
}

#[test]
fn a_path_starts_on_the_arrival_tile_and_counts_time_from_there() {
    let Tile { x, y } = TOWN.arrival();
    let path = vec![(x, y, 0), (x + 1, y, 900), (x, y, 1_167), (x + 1, y, 5_000)];
    assert_eq!(paced(&[900, 1_167, 5_000]).0.finish(), Some(path));
}

#[test]
fn a_visit_of_under_three_steps_is_not_kept() {
    assert_eq!(paced(&[900, 1_167]).0.finish(), None);
}

#[test]
fn recording_stops_after_sixty_seconds() {
    let (visit, goes_on) = paced(&[1_000, 2_000, 60_000, 60_001]);
    assert!(!goes_on && !visit.is_over(NOON + 60_000) && visit.is_over(NOON + 60_001));
    assert_eq!(times(visit), [0, 1_000, 2_000, 60_000]);
}

#[test]
fn recording_stops_on_a_door() {
    let door = TOWN.atlas().door("shop").unwrap();
    let mut neighbours = [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().map(|(x, y)| offset(door.tile, x, y));
    let mut visit = Visit::begin(neighbours.find(|tile| TOWN.grid().is_open(*tile)).unwrap(), NOON);
    assert!(!visit.step(&TOWN, door, NOON + 300));
}

#[test]
fn recording_stops_short_of_a_gap_left_by_a_crash() {
    let (mut visit, _) = paced(&[300, 600, 900]);
    assert!(!visit.step(&TOWN, Spot::on_plaza(offset(TOWN.arrival(), -1, 0)), NOON + 1_200));
    assert_eq!(times(visit), [0, 300, 600, 900]);
}

#[test]
fn a_paths_times_never_go_back() {
    assert_eq!(times(paced(&[-40, 500, 400]).0), [0, 0, 500, 500]);
}

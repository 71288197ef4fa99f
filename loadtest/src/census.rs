//! Whether everyone in a room sees the same room. Strangers are left out, since they don't hold still for it.

use plaza_protocol::{CollectorId, Seat, Tile};
use std::collections::BTreeMap;

/// One seated bot's account.
pub struct Sighting {
    pub room: String,
    pub seat: Seat,
    /// Where it believes itself to be.
    pub tile: Tile,
    pub bots: Vec<(Seat, CollectorId, Tile)>,
    /// Moves are still on their way to it.
    pub waiting: bool,
}

pub fn by_room(sightings: &[Sighting]) -> BTreeMap<&str, Vec<&Sighting>> {
    let mut rooms = BTreeMap::<_, Vec<_>>::new();
    for sighting in sightings {
        rooms.entry(sighting.room.as_str()).or_default().push(sighting);
    }
    rooms
}

/// One line for each room whose bots differ.
pub fn disagreements(sightings: &[Sighting]) -> Vec<String> {
    let differences = |(name, room): (&str, Vec<&Sighting>)| {
        let first = room[0];
        room.iter().find_map(|other| {
            let (seat, first_seat) = (other.seat.0, first.seat.0);
            if other.bots != first.bots {
                let only = |one: &Sighting, other: &Sighting| -> Vec<_> {
                    let odd = one.bots.iter().filter(|it| !other.bots.contains(it));
                    odd.take(3).map(|(seat, _, tile)| format!("{} on ({}, {})", seat.0, tile.x, tile.y)).collect()
                };
                let (ours, theirs) = (only(first, other).join(", "), only(other, first).join(", "));
                return Some(format!("{name}: seat {first_seat} sees [{ours}] where seat {seat} sees [{theirs}]"));
            }
            let in_place = other.bots.iter().any(|(seat, _, tile)| (*seat, *tile) == (other.seat, other.tile));
            (!in_place).then(|| format!("{name}: seat {seat} is not where the room has it"))
        })
    };
    by_room(sightings).into_iter().filter_map(differences).collect()
}

#[test]
fn a_room_agrees_only_if_all_see_each_where_it_believes_itself() {
    let sighting = |room: &str, seat, own, xs: &[i32]| Sighting {
        room: room.into(),
        seat: Seat(seat),
        tile: Tile::new(own, 0),
        bots: (0..).zip(xs).map(|(seat, x)| (Seat(seat), "id".into(), Tile::new(*x, 0))).collect(),
        waiting: false,
    };
    let differ = |other| disagreements(&[sighting("a", 0, 5, &[5, 6]), sighting("b", 0, 1, &[1]), other]).len();
    assert_eq!(differ(sighting("a", 1, 6, &[5, 6])), 0);
    assert_eq!(differ(sighting("a", 1, 6, &[4, 6])), 1);
    assert_eq!(differ(sighting("a", 1, 7, &[5, 6])), 1);
}

//! Going from one of the town's maps to another. It is all one room: only who is told of a step changes.

use crate::{Event, Room, Seats, Stance};
use plaza_protocol::{Seat, Tile};
use plaza_town::{MapId, Spot};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interior {
    pub map: MapId,
    /// The door by which they left the plaza. A client that can't follow indoors sees them standing on it.
    pub entrance: Tile,
}

impl Stance {
    pub fn spot(&self) -> Spot {
        Spot { map: self.interior.map_or(MapId::PLAZA, |interior| interior.map), tile: self.tile }
    }

    /// `entrance` is not kept on the plaza.
    pub(crate) fn moved_to(self, Spot { map, tile }: Spot, entrance: Tile) -> Self {
        let interior = (map != MapId::PLAZA).then_some(Interior { map, entrance });
        Self { tile, interior, ..self }
    }

    fn plaza_tile(&self) -> Tile {
        self.interior.map_or(self.tile, |interior| interior.entrance)
    }
}

impl Room {
    /// Whether they went through.
    pub(crate) fn enter(&mut self, seat: Seat, stance: &mut Stance, passage: usize) -> bool {
        let far_side = self.setting.town.atlas().through(passage, stance.spot());
        let Some(to) = far_side.filter(|_| self.sight.followers().has(seat)) else { return false };
        let last_seen = stance.plaza_tile();
        *stance = Stance { epoch: stance.epoch.next(), ..stance.moved_to(to, last_seen) };
        self.state.seats.entry(seat).and_modify(|who| who.stance = *stance);
        self.look_again();

        let (at, me) = (self.now.max(stance.stamp()), Seats::only(seat));
        let (onlookers, followers) = (self.sight.seen_by(seat) & !me, self.sight.followers());
        let entered = |epoch| Event::Entered { seat, to, facing: stance.facing, at, epoch };
        self.gathering.tell(Some(seat), me, entered(Some(stance.epoch)));
        self.gathering.tell(Some(seat), onlookers & followers, entered(None));

        // They have had none of this map's steps while they were away.
        for (other, there) in self.stances_where(|_| true) {
            if other != seat && self.sight.watched_by(other).has(seat) {
                let (facing, at) = (there.facing, there.stamp());
                let event = Event::Entered { seat: other, to: there.spot(), facing, at, epoch: None };
                self.gathering.tell(Some(other), me, event);
            }
        }
        // To the others, coming out by another door can only be a leaving and an arrival.
        if let Some(who) = self.state.seats.get(&seat).filter(|_| stance.plaza_tile() != last_seen) {
            self.gathering.tell(Some(seat), onlookers & !followers, Event::Left { seat, at });
            self.gathering.tell(Some(seat), onlookers & !followers, Event::Joined { who: who.portrait(seat), at });
        }
        true
    }
}

//! Going between maps: each passage is told, in order, and no fault of the cluster moves anybody to another map.

use crate::checkers::Promise;
use crate::faults::Weather;
use crate::sim::Sim;
use crate::views::View;
use plaza_protocol::{Epoch, Roster, Seat};
use plaza_town::{MapId, Spot};

impl Sim {
    pub fn check_entry(&mut self, who: usize, view: &mut View, seat: Seat, to: Spot, epoch: Option<Epoch>) {
        let follows = self.collectors[who].follows_indoors;
        self.require(follows, Promise::DoorsLeadOn, || format!("{who}'s client can't follow, and was told of a map"));
        let Some(seen) = &mut view.seats[usize::from(seat.0)] else {
            return self.require(false, Promise::NoHiddenGap, || format!("{who} saw an empty seat go through a door"));
        };
        let from = std::mem::replace(&mut seen.spot, to);
        seen.stamp = None;
        let atlas = self.setting.town.atlas();
        let by_a_door = (0..2).any(|passage| atlas.through(passage, from) == Some(to));
        let was_watched = from.map == view.spot.map && to.map != from.map;
        self.require(by_a_door || !was_watched, Promise::DoorsLeadOn, || format!("{who} saw {from:?} become {to:?}"));
        self.require(epoch.is_some() == (seat == view.seat), Promise::DoorsLeadOn, || "an epoch went astray".into());
        if let Some(epoch) = epoch {
            self.count("passages");
            let was_asked = view.entering.take() == Some(to) && epoch > view.epoch;
            self.require(was_asked || !self.is_seamless(view.room), Promise::DoorsLeadOn, || {
                format!("{who} was taken to {to:?} unasked")
            });
            (view.spot, view.epoch) = (to, epoch);
            view.unheard.clear();
        }
    }

    /// A room that comes back has every passage that anybody was told of, unless copies had to be merged.
    pub fn check_map_is_kept(&mut self, who: usize, view: &View, roster: &Roster) {
        let now = self.seating(&roster.collectors, &[])[usize::from(roster.seat.0)].unwrap().spot.map;
        let is_kept = now == view.spot.map || view.entering.is_some_and(|to| to.map == now);
        if is_kept && now != MapId::PLAZA {
            self.count("recoveries indoors");
        }
        self.require(is_kept || self.weather == Weather::Storm, Promise::DoorsLeadOn, || {
            format!("{who} was on {:?}, and is on {now:?}", view.spot.map)
        });
    }
}

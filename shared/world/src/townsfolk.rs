//! Telling a room what its townspeople will do: each event once, and ahead of time.

use crate::clock::STEP_PAST_MS;
use crate::{Change, Event, Room, Seats, Setting, Snapshot};
use plaza_protocol::{ServerMs, TownEvent, Whereabouts};
use plaza_town::Zone;

/// A room that was out of action for longer than this skips what it missed.
const CATCH_UP_MS: i64 = 60_000;
/// Plans come once a second. Whatever the clocks, no event is told less than this ahead.
const LEAD_MS_MIN: i64 = 500;

/// How far events are told at `now`: one to two seconds ahead, and always to a whole second.
pub fn horizon(now: ServerMs) -> ServerMs {
    ServerMs(now.0.div_euclid(1000) * 1000 + 2000)
}

/// All that one townsperson begins from `from` up to `until`.
#[derive(Clone, Debug)]
pub struct Plans {
    pub person: usize,
    pub from: ServerMs,
    pub until: ServerMs,
    pub events: Vec<TownEvent>,
}

impl Plans {
    pub fn of(setting: &Setting, zone: Zone, person: usize, from: ServerMs, until: ServerMs) -> Self {
        let since = from.clamp(until - CATCH_UP_MS, until);
        Self {
            person,
            from,
            until,
            events: plaza_town::events(&setting.town, setting.seed, zone, person, since, until),
        }
    }
}

/// What a newcomer needs in order to carry on with the room's next beat.
pub fn briefing(setting: &Setting, zone: Zone, room: &Snapshot) -> (Vec<Whereabouts>, Vec<TownEvent>) {
    let until = room.announced.iter().copied().fold(room.clock + 1, Ord::max);
    let (people, mut events) = plaza_town::outlook(&setting.town, setting.seed, zone, room.clock, until);
    events.retain(|event| {
        let mut told = people.iter().zip(&room.announced);
        told.any(|(person, announced)| person.id == event.id() && event.at() < *announced)
    });
    (people, events)
}

/// Leaves what a client that can't follow indoors is told.
pub fn keep_to_plaza(people: &mut [Whereabouts], events: &mut Vec<TownEvent>) {
    people.iter_mut().for_each(|person| person.inside = None);
    events.retain(|event| event.map().is_none());
}

impl Room {
    /// Plans may overlap what has been told, or leave a gap after it, since rooms open and move at any time.
    pub fn announce(&mut self, plans: &Plans, now: ServerMs) {
        let now = self.advance(now);
        // They may have been made by a clock that has since been put back.
        if plans.until <= horizon(now + STEP_PAST_MS) {
            self.tell_plans(plans);
        }
        // The room's clock may be ahead of the one that they were made by.
        self.catch_up(plans.person, horizon(now + LEAD_MS_MIN));
    }

    fn tell_plans(&mut self, plans: &Plans) {
        let now = self.now;
        let Some(&told) = self.state.announced.get(plans.person) else { return };
        self.catch_up(plans.person, plans.from);
        self.state.announced[plans.person] = told.max(plans.until);
        let stale = |event: &TownEvent| matches!(event, TownEvent::Remark { at, .. } if *at < now);
        let news: Vec<_> = plans.events.iter().filter(|event| event.at() >= told && !stale(event)).collect();
        // A stretch with no events needs no beat: a mirror that hasn't heard of it has missed nothing.
        if !news.is_empty() {
            self.gathering.changes.retain(|change| !matches!(change, Change::Announced(_)));
            self.change(Change::Announced(self.state.announced.clone()));
        }
        for event in news {
            let to = if event.map().is_some() { self.sight.followers() } else { Seats::EVERYBODY };
            self.gathering.tell(None, to, Event::Town(event.clone()));
        }
    }

    pub(crate) fn catch_up_townsfolk(&mut self) {
        (0..self.state.announced.len()).for_each(|person| self.catch_up(person, horizon(self.now)));
    }

    fn catch_up(&mut self, person: usize, until: ServerMs) {
        if let Some(&told) = self.state.announced.get(person).filter(|told| **told < until) {
            self.tell_plans(&Plans::of(&self.setting, self.zone, person, told, until));
        }
    }
}

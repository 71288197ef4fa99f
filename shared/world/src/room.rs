//! A room: inputs go in, beats come out.

use crate::beat::Gathering;
use crate::recent::{Deed, Recent};
use crate::sight::Sight;
use crate::{Act, Beat, Change, Event, Hides, Occupant, Outfit, Seats, SessionId, Snapshot, Stance, Target, townsfolk};
use plaza_protocol::limits::IDLE_AFTER_MS;
use plaza_protocol::{Epoch, Facing, Seat, ServerMs, Tile};
use plaza_town::{OccasionSet, Town, Zone};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MINUTE_MS: i64 = 60_000;

/// What every room of a cluster has in common.
#[derive(Clone)]
pub struct Setting {
    pub town: Arc<Town>,
    pub seed: u64,
    pub beat_ms: i64,
}

impl Setting {
    pub fn occasions(&self, zone: Zone, at: ServerMs) -> OccasionSet {
        self.town.occasions(self.seed, zone, at)
    }
}

/// What a collector wants, once their gateway has allowed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    Move {
        to: Tile,
        run: bool,
        early: bool,
        epoch: Option<Epoch>,
    },
    /// Through a door between two maps, by its number in the atlas.
    Enter {
        passage: usize,
        epoch: Option<Epoch>,
    },
    /// The gateway had to drop moves, so the client must be told where it stands.
    Stumble,
    Face(Facing),
    Act(Act),
    Dress(Outfit),
    Hide(Hides),
    Leave(Parting),
    /// Their socket has gone silent, so others should not expect an answer.
    Doze,
}

impl Intent {
    /// Whether losing it leaves the client wrong about where it stands.
    pub fn is_motion(&self) -> bool {
        matches!(self, Self::Move { .. } | Self::Enter { .. } | Self::Stumble)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Parting {
    ForGood,
    /// The socket was lost. The figure stands where it is, and the seat is held for a moment.
    Dropped,
    /// Through one of the host game's doors. The figure goes, and the seat is held for minutes.
    Inside,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub session: SessionId,
    /// Counts from one, so that a replayed input is applied once.
    pub number: u32,
    /// How long the gateway has had it. A replayed step keeps the time at which it was taken.
    pub waited_ms: u32,
    pub intent: Intent,
}

/// Its times are all by its own clock: see `RoomClock`.
pub struct Room {
    pub(crate) setting: Setting,
    pub(crate) zone: Zone,
    pub(crate) state: Snapshot,
    pub(crate) sight: Sight,
    pub(crate) gathering: Gathering,
    /// The latest time that the room has acted on. Only `shift` sets it back.
    pub(crate) now: ServerMs,
}

impl Room {
    pub fn open(setting: Setting, zone: Zone, copy: u64, secret: u64, now: ServerMs) -> Self {
        let state = Snapshot {
            generation: 0,
            copy,
            secrets: vec![secret],
            beat: 0,
            clock: now,
            day_part: zone.day_part(now),
            occasions: setting.occasions(zone, now),
            announced: vec![townsfolk::horizon(now); setting.town.townspeople().len()],
            seats: Default::default(),
            recent: Recent::default(),
        };
        Self::with(setting, zone, state, now)
    }

    /// Carries on from `snapshot` as its next generation, with every seat held until its gateway claims it.
    pub fn adopt(setting: Setting, zone: Zone, snapshot: Snapshot, copy: u64, now: ServerMs) -> Self {
        let state = Snapshot { generation: snapshot.next_generation(), copy, ..snapshot };
        let mut room = Self::with(setting, zone, state, now);
        room.hold_where(|_| true, now);
        room.catch_up_townsfolk();
        room
    }

    fn with(setting: Setting, zone: Zone, state: Snapshot, now: ServerMs) -> Self {
        let (sight, gathering) = (Sight::of(&state), Gathering::default());
        Self { setting, zone, now: now.max(state.clock), state, sight, gathering }
    }

    /// Follows a step of its clock, right after a beat. Mirrors need the new state, and clients a roster.
    pub fn shift(&mut self, by_ms: i64) {
        self.state.clock = self.now;
        self.state.shift(by_ms);
        self.now = self.state.clock;
        self.state.day_part = self.zone.day_part(self.now);
        self.state.occasions = self.setting.occasions(self.zone, self.now);
    }

    /// A move that is sent on completion is stamped this far ahead.
    pub fn set_beat(&mut self, beat_ms: i64) {
        self.setting.beat_ms = beat_ms;
    }

    /// Whole only right after a beat. In between it is ahead of what has been told.
    pub fn state(&self) -> &Snapshot {
        &self.state
    }

    pub fn now(&self) -> ServerMs {
        self.now
    }

    pub fn apply(&mut self, input: Input, now: ServerMs) {
        let now = self.advance(now);
        let Some((seat, occupant)) = self.state.session(input.session) else { return };
        let mut stance = occupant.stance;
        if input.number <= stance.last_input {
            return;
        }
        stance.last_input = input.number;
        if !matches!(input.intent, Intent::Leave(_) | Intent::Stumble | Intent::Hide(_) | Intent::Doze) {
            self.wake(seat, &mut stance);
        }
        match input.intent {
            Intent::Move { epoch: Some(epoch), .. } | Intent::Enter { epoch: Some(epoch), .. }
                if epoch < stance.epoch => {}
            Intent::Move { to, run, early, .. } => {
                if !self.step(seat, &mut stance, to, run, early, now - i64::from(input.waited_ms)) {
                    self.correct(seat, &mut stance);
                }
            }
            Intent::Enter { passage, .. } => {
                if !self.enter(seat, &mut stance, passage) {
                    self.correct(seat, &mut stance);
                }
            }
            Intent::Stumble => self.correct(seat, &mut stance),
            Intent::Face(facing) => {
                stance.facing = facing;
                self.show(seat, Event::Faced { seat, facing, at: now.max(stance.stamp()) });
            }
            Intent::Act(act) => self.act(seat, act),
            Intent::Dress(figure) => self.dress(seat, figure),
            Intent::Hide(hides) => self.hide(seat, hides),
            Intent::Doze => self.set_idle(seat, &mut stance, true),
            Intent::Leave(parting) => return self.part(seat, stance, parting),
        }
        self.change(Change::Stood(seat, stance));
    }

    pub fn has_news(&self) -> bool {
        !self.gathering.is_empty()
    }

    /// When time alone next changes something.
    pub fn next_due(&self) -> ServerMs {
        let stances = self.state.seats.values().map(|occupant| &occupant.stance);
        let dozes = |stance: &Stance| (!stance.idle).then(|| stance.active_at + IDLE_AFTER_MS);
        // Day-parts and occasions change on a minute.
        let minute = ServerMs((self.now.0.div_euclid(MINUTE_MS) + 1) * MINUTE_MS);
        let dues = stances.flat_map(|stance| [stance.held_until, dozes(stance)]).chain([self.state.recent.next_due()]);
        dues.flatten().fold(minute, Ord::min)
    }

    /// Lets time do its work, then gives all that happened since the last beat.
    pub fn beat(&mut self, now: ServerMs) -> Option<Beat> {
        let now = self.advance(now);
        self.free_lapsed_holds();
        self.doze();
        if self.state.recent.next_due().is_some_and(|due| due <= now) {
            self.change(Change::Forgot(now));
        }
        self.follow_calendar();
        self.has_news().then(|| {
            self.state.beat += 1;
            self.state.clock = now;
            self.gathering.finish(self.state.copy, self.state.beat, now)
        })
    }

    pub(crate) fn advance(&mut self, now: ServerMs) -> ServerMs {
        self.now = self.now.max(now);
        self.now
    }

    pub(crate) fn change(&mut self, change: Change) {
        self.state.apply(&change);
        self.gathering.changes.push(change);
    }

    pub(crate) fn stances_where(&self, wanted: impl Fn(&Occupant) -> bool) -> Vec<(Seat, Stance)> {
        let seats = self.state.seats.iter().filter(|(_, occupant)| wanted(occupant));
        seats.map(|(seat, occupant)| (*seat, occupant.stance)).collect()
    }

    /// Tells those who see the seat.
    pub(crate) fn tell(&mut self, seat: Seat, event: Event) {
        self.gathering.tell(Some(seat), self.sight.seen_by(seat), event);
    }

    /// Tells those who see the seat and are on its map.
    pub(crate) fn show(&mut self, seat: Seat, event: Event) {
        self.gathering.tell(Some(seat), self.sight.watched_by(seat), event);
    }

    /// Gives the sight as it was.
    pub(crate) fn look_again(&mut self) -> Sight {
        std::mem::replace(&mut self.sight, Sight::of(&self.state))
    }

    pub(crate) fn dress(&mut self, seat: Seat, figure: Outfit) {
        if self.state.seats.get(&seat).is_some_and(|who| who.persona.figure != figure) {
            self.change(Change::Dressed(seat, figure.clone()));
            self.tell(seat, Event::Dressed { seat, figure });
        }
    }

    fn act(&mut self, seat: Seat, act: Act) {
        let mut audience = self.sight.seen_by(seat);
        // A card names whom it is shown to, so it is kept from those who don't see them.
        if let Act::Show { to: Target::Collector(id), .. } = &act {
            let others = self.state.collector(id).map_or(Seats::NOBODY, |(seat, _)| self.sight.seen_by(seat));
            audience = audience & (others | Seats::only(seat));
        }
        if let Some(who) = self.state.seats.get(&seat).filter(|who| who.persona.on_record) {
            self.change(Change::Did(Deed { at: self.now, by: who.persona.id.clone(), act: act.clone() }));
        }
        self.gathering.tell(Some(seat), audience, Event::Acted { seat, act, at: self.now });
    }

    fn wake(&mut self, seat: Seat, stance: &mut Stance) {
        (stance.active_at, stance.acted) = (self.now, true);
        self.set_idle(seat, stance, false);
    }

    fn set_idle(&mut self, seat: Seat, stance: &mut Stance, idle: bool) {
        if std::mem::replace(&mut stance.idle, idle) != idle {
            self.tell(seat, Event::Idle { seat, idle });
        }
    }

    fn follow_calendar(&mut self) {
        let at = self.now;
        let (day_part, occasions) = (self.zone.day_part(at), self.setting.occasions(self.zone, at));
        if day_part != self.state.day_part {
            self.change(Change::DayPart(day_part));
            self.gathering.tell(None, Seats::EVERYBODY, Event::DayPart { day_part, at });
        }
        if occasions != self.state.occasions {
            self.change(Change::Occasions(occasions));
            self.gathering.tell(None, Seats::EVERYBODY, Event::Occasions { occasions, at });
        }
    }

    fn doze(&mut self) {
        let sleepy = |who: &Occupant| !who.stance.idle && self.now - who.stance.active_at >= IDLE_AFTER_MS;
        for (seat, stance) in self.stances_where(sleepy) {
            self.change(Change::Stood(seat, Stance { idle: true, ..stance }));
            self.tell(seat, Event::Idle { seat, idle: true });
        }
    }
}

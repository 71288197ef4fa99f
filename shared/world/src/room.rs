//! A room: inputs go in, beats come out.

use crate::beat::Gathering;
use crate::{Audience, Beat, Change, Occupant, SessionId, Snapshot, Stance, townsfolk};
use plaza_protocol::limits::IDLE_AFTER_MS;
use plaza_protocol::{Epoch, Facing, LineId, Seat, ServerMs, Tile, ToClient};
use plaza_town::{Town, Zone};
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

/// What a collector wants, once their gateway has allowed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    Move {
        to: Tile,
        run: bool,
        early: bool,
        epoch: Option<Epoch>,
    },
    /// The gateway had to drop moves, so the client must be told where it stands.
    Stumble,
    Face(Facing),
    Say(LineId),
    Emote(String),
    Show {
        card: String,
        to: String,
        answer: Option<LineId>,
    },
    Dress(String),
    Leave {
        hold: bool,
    },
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

pub struct Room {
    pub(crate) setting: Setting,
    pub(crate) zone: Zone,
    pub(crate) state: Snapshot,
    pub(crate) gathering: Gathering,
    /// The latest time that the room has acted on. It never steps back, even on a node whose clock is behind.
    pub(crate) now: ServerMs,
}

impl Room {
    pub fn open(setting: Setting, zone: Zone, copy: u64, now: ServerMs) -> Self {
        let state = Snapshot {
            generation: 0,
            copy,
            beat: 0,
            clock: now,
            day_part: zone.day_part(now),
            announced: vec![townsfolk::horizon(now); setting.town.townspeople().len()],
            seats: Default::default(),
        };
        Self { setting, zone, state, gathering: Gathering::default(), now }
    }

    /// Carries on from `snapshot` as its next generation, with every seat held until its gateway claims it.
    pub fn adopt(setting: Setting, zone: Zone, snapshot: Snapshot, copy: u64, now: ServerMs) -> Self {
        let state = Snapshot { generation: snapshot.next_generation(), copy, ..snapshot };
        let mut room = Self { setting, zone, now: now.max(state.clock), state, gathering: Gathering::default() };
        room.hold_where(|_| true, now);
        room.catch_up_townsfolk();
        room
    }

    /// Whole only right after a beat. In between it is ahead of what has been told.
    pub fn state(&self) -> &Snapshot {
        &self.state
    }

    pub fn apply(&mut self, input: Input, now: ServerMs) {
        let now = self.advance(now);
        let Some((seat, occupant)) = self.state.session(input.session) else { return };
        let mut stance = occupant.stance;
        if input.number <= stance.last_input {
            return;
        }
        stance.last_input = input.number;
        if !matches!(input.intent, Intent::Leave { .. } | Intent::Stumble) {
            self.wake(seat, &mut stance);
        }
        let mut tell = |audience, message| self.gathering.tell(Some(seat), audience, message);
        match input.intent {
            Intent::Move { epoch: Some(epoch), .. } if epoch < stance.epoch => {}
            Intent::Move { to, run, early, .. } => {
                if !self.step(seat, &mut stance, to, run, early, now - i64::from(input.waited_ms)) {
                    self.correct(seat, input.session, &mut stance);
                }
            }
            Intent::Stumble => self.correct(seat, input.session, &mut stance),
            Intent::Face(facing) => {
                stance.facing = facing;
                tell(Audience::Everyone, ToClient::Faced { seat, facing, at: now.max(stance.stamp()) });
            }
            Intent::Say(line) => tell(Audience::Chat, ToClient::Said { seat, line, at: now }),
            Intent::Emote(emote) => tell(Audience::Everyone, ToClient::Emoted { seat, emote, at: now }),
            Intent::Show { card, to, answer } => {
                tell(Audience::Chat, ToClient::Shown { seat, card, to, at: now, line: answer, item: None });
            }
            Intent::Dress(figure) => self.dress(seat, figure),
            Intent::Leave { hold: true } => self.hold(&mut stance),
            Intent::Leave { hold: false } => return self.unseat(seat),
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
        // Day-parts change on a minute.
        let minute = ServerMs((self.now.0.div_euclid(MINUTE_MS) + 1) * MINUTE_MS);
        stances.flat_map(|stance| [stance.held_until, dozes(stance)]).flatten().fold(minute, Ord::min)
    }

    /// Lets time do its work, then gives all that happened since the last beat.
    pub fn beat(&mut self, now: ServerMs) -> Option<Beat> {
        let now = self.advance(now);
        self.free_lapsed_holds();
        self.doze();
        let day_part = self.zone.day_part(now);
        if day_part != self.state.day_part {
            self.change(Change::DayPart(day_part));
            self.gathering.tell(None, Audience::Everyone, ToClient::DayPart { day_part, at: now });
        }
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

    pub(crate) fn dress(&mut self, seat: Seat, figure: String) {
        let Some(occupant) = self.state.seats.get(&seat).filter(|occupant| occupant.figure != figure) else { return };
        self.change(Change::Sat(seat, Occupant { figure: figure.clone(), ..occupant.clone() }));
        self.gathering.tell(Some(seat), Audience::Everyone, ToClient::Dressed { seat, figure });
    }

    fn wake(&mut self, seat: Seat, stance: &mut Stance) {
        stance.active_at = self.now;
        if std::mem::take(&mut stance.idle) {
            self.gathering.tell(Some(seat), Audience::Everyone, ToClient::Idle { seat, idle: false });
        }
    }

    fn doze(&mut self) {
        let sleepy = |who: &Occupant| !who.stance.idle && self.now - who.stance.active_at >= IDLE_AFTER_MS;
        for (seat, stance) in self.stances_where(sleepy) {
            self.change(Change::Stood(seat, Stance { idle: true, ..stance }));
            self.gathering.tell(Some(seat), Audience::Everyone, ToClient::Idle { seat, idle: true });
        }
    }
}

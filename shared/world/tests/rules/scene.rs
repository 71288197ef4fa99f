//! A room in the built-in town, with a clock, a mirror that is checked at every beat, and collectors named by letters.

use plaza_protocol::{Collector, Seat, ServerMs, Step, Tile, ToClient, decode};
use plaza_town::{Spot, Town, Zone};
use plaza_world::{
    Act, Denied, Event, GatewayId, Input, Intent, Newcomer, Occupant, Outfit, Parting, Persona, Room, Seats, SessionId,
    Setting, Snapshot, Stance, Told, wording,
};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

/// 2027-01-13T12:00:00Z
pub const NOON: ServerMs = ServerMs(1_799_841_600_000);
pub const HOUR_MS: i64 = 3_600_000;
pub const BEAT_MS: i64 = 50;
pub const SECRET: u64 = 77;

pub const DROP: Intent = Intent::Leave(Parting::Dropped);
pub const LEAVE: Intent = Intent::Leave(Parting::ForGood);
pub const WAVE: Intent = Intent::Act(Act::Emote(0));

pub static TOWN: LazyLock<Arc<Town>> = LazyLock::new(|| Arc::new(Town::built_in()));

pub fn setting() -> Setting {
    Setting { town: TOWN.clone(), seed: 1, beat_ms: BEAT_MS }
}

pub fn utc() -> Zone {
    "UTC".parse().unwrap()
}

/// The top left tile of a place on the map that looks like this, so that no scene depends on the town's layout.
pub fn spot(pattern: &[&str]) -> Tile {
    let grid = TOWN.grid();
    let cells = || (0..).zip(pattern).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, cell)| (x, y, cell)));
    let mut tiles = (0..grid.height() as i32).flat_map(|y| (0..grid.width() as i32).map(move |x| Tile::new(x, y)));
    tiles
        .find(|at| cells().all(|(x, y, cell)| grid.is_open(offset(*at, x, y)) == (cell != '#')))
        .expect("no such place")
}

pub fn door(name: &str) -> Option<Spot> {
    TOWN.atlas().door(name)
}

pub fn offset(tile: Tile, x: i32, y: i32) -> Tile {
    Tile::new(tile.x + x, tile.y + y)
}

pub fn newcomer(who: char) -> Newcomer {
    let (id, number) = (format!("c{}", u32::from(who)).as_str().into(), u64::from(who));
    let persona = Persona { id, digest: number, handle: number, figure: outfit(false), ..Persona::default() };
    Newcomer { persona, ..Newcomer::default() }
}

pub fn newcomer_with(who: char, change: impl FnOnce(&mut Persona)) -> Newcomer {
    let mut newcomer = newcomer(who);
    change(&mut newcomer.persona);
    newcomer
}

/// The default figure, or another.
pub fn outfit(other: bool) -> Outfit {
    Outfit::of(&TOWN, &TOWN.default_figure().replace("peach", if other { "clay" } else { "peach" })).unwrap()
}

pub fn say() -> Intent {
    Intent::Act(Act::Say((0..).map(plaza_protocol::LineId).find(|line| TOWN.can_say(*line)).unwrap()))
}

pub fn show(to: char) -> Intent {
    let to = plaza_world::Target::Collector(newcomer(to).persona.id);
    Intent::Act(Act::Show { card: 0, to, answer: None, item: None })
}

pub fn crowd(size: usize) -> String {
    ('A'..).take(size).collect()
}

pub fn walk(to: Tile) -> Intent {
    Intent::Move { to, run: false, early: false, epoch: None }
}

/// A message's `t`.
pub fn name(message: &ToClient) -> String {
    #[derive(serde::Deserialize)]
    struct Named {
        t: String,
    }
    decode::<Named>(&plaza_protocol::encode(message)).unwrap().t
}

pub struct Scene {
    pub room: Room,
    pub now: ServerMs,
    /// What a gateway makes of the beats.
    pub mirror: Snapshot,
    /// Each collector's newest session, and how many inputs it has sent.
    pub sessions: BTreeMap<char, (SessionId, u32)>,
    logins: i64,
}

impl Scene {
    pub fn at(now: ServerMs) -> Self {
        let room = Room::open(setting(), utc(), 1, SECRET, now);
        Self { mirror: room.state().clone(), room, now, sessions: BTreeMap::new(), logins: 0 }
    }

    /// These collectors on the arrival tile at noon.
    pub fn with(collectors: &str) -> Self {
        let mut scene = Self::at(NOON);
        collectors.chars().for_each(|who| scene.join(who).unwrap());
        scene.beat();
        scene
    }

    /// Collector A on the top left tile of the pattern.
    pub fn on(pattern: &[&str]) -> Self {
        let mut scene = Self::at(NOON);
        scene.join_as('A', Newcomer { at: Some(Spot::on_plaza(spot(pattern))), ..newcomer('A') }).unwrap();
        scene.beat();
        scene
    }

    pub fn join(&mut self, who: char) -> Result<(), Denied> {
        self.join_as(who, newcomer(who))
    }

    /// Logins alternate between two gateways.
    pub fn join_as(&mut self, who: char, newcomer: Newcomer) -> Result<(), Denied> {
        self.logins += 1;
        let session = SessionId { login: self.logins, gateway: GatewayId(self.logins as u64 % 2) };
        self.sessions.insert(who, (session, 0));
        self.room.join(session, newcomer, self.now)
    }

    pub fn session(&self, who: char) -> SessionId {
        self.sessions[&who].0
    }

    pub fn input(&mut self, who: char, intent: Intent) -> Input {
        let (session, sent) = self.sessions.get_mut(&who).unwrap();
        *sent += 1;
        Input { session: *session, number: *sent, waited_ms: 0, intent }
    }

    pub fn ask(&mut self, who: char, intent: Intent) {
        let input = self.input(who, intent);
        self.room.apply(input, self.now);
    }

    pub fn seat(&self, who: char) -> Option<Seat> {
        self.room.state().collector(&newcomer(who).persona.id).map(|(seat, _)| seat)
    }

    pub fn stance(&self, who: char) -> Stance {
        self.occupant(who).stance
    }

    pub fn occupant(&self, who: char) -> &Occupant {
        &self.room.state().seats[&self.seat(who).unwrap()]
    }

    /// Whom a welcome would show them.
    pub fn company(&self, who: char) -> Vec<Collector> {
        self.room.state().company(self.occupant(who)).map(|who| wording::collector(&TOWN, &who)).collect()
    }

    pub fn addressed_beat(&mut self) -> Vec<(Seats, ToClient)> {
        let Some(beat) = self.room.beat(self.now) else { return Vec::new() };
        assert_eq!(beat.number, self.mirror.beat + 1);
        assert!(beat.clock >= self.mirror.clock, "the room's clock stepped back");
        beat.changes.iter().for_each(|change| self.mirror.apply(change));
        (self.mirror.beat, self.mirror.clock) = (beat.number, beat.clock);
        // A mirror isn't told of a stretch in which the townspeople do nothing.
        assert_eq!(self.mirror, Snapshot { announced: self.mirror.announced.clone(), ..self.room.state().clone() });
        let mut messages = Vec::new();
        for Told { to, event } in beat.told {
            let Event::Stepped { seat, to: tile, run, at } = event else {
                messages.push((to, wording::message(&TOWN, &event).expect("the town has no words for it")));
                continue;
            };
            let step = Step(seat, tile.x, tile.y, run, at - beat.clock);
            match messages.last_mut() {
                Some((same, ToClient::Moved { moves, .. })) if *same == to => moves.push(step),
                _ => messages.push((to, ToClient::Moved { clock: beat.clock, moves: vec![step] })),
            }
        }
        messages
    }

    pub fn beat(&mut self) -> Vec<ToClient> {
        self.addressed_beat().into_iter().map(|(_, message)| message).collect()
    }

    /// The names of the next beat's messages, with spaces between.
    pub fn told(&mut self) -> String {
        self.beat().iter().map(name).collect::<Vec<_>>().join(" ")
    }

    /// The same, for each of these collectors.
    pub fn told_to<const N: usize>(&mut self, collectors: [char; N]) -> [String; N] {
        let beat = self.addressed_beat();
        collectors.map(|who| {
            let heard = beat.iter().filter(|(to, _)| to.has(self.seat(who).unwrap()));
            heard.map(|(_, message)| name(message)).collect::<Vec<_>>().join(" ")
        })
    }

    /// Lets time pass as a node does, with a beat only when the room says that one is due.
    pub fn wait(&mut self, ms: i64) -> Vec<ToClient> {
        let (until, mut heard) = (self.now + ms, Vec::new());
        while self.room.next_due() <= until {
            self.now = self.now.max(self.room.next_due());
            heard.extend(self.beat());
        }
        self.now = until;
        heard
    }

    /// Moves the room to another node, which has the mirror and whose clock reads `now`.
    pub fn adopt(&mut self, now: ServerMs) {
        self.room = Room::adopt(setting(), utc(), self.mirror.clone(), self.mirror.copy + 1, now);
        (self.mirror.generation, self.mirror.copy) = (self.mirror.next_generation(), self.mirror.copy + 1);
        self.now = now;
    }
}

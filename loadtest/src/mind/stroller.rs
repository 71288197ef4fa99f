//! A bot who spends its time as a person might.

use super::Act;
use crate::ground::Ground;
use fastrand::Rng;
use plaza_client::View;
use plaza_protocol::limits::{SAY_GAP_MS, SHOW_SAME_FIGURE_GAP_MS};
use plaza_protocol::{Facing, FromClient, LineId, Seat, Tile, ToClient, TownView};
use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

const STROLL_TILES: i32 = 9;
/// Longer than the server's gap between two lines, with room for a network that bunches them up.
const AFTER_SPEECH_MS: Range<u64> = SAY_GAP_MS as u64 + 1_000..6_000;
/// Of those who could answer a person, about this many do, so that nobody is mobbed.
const ANSWERERS: f64 = 2.0;

#[derive(Default)]
pub struct Stroller {
    sociable: bool,
    errand: VecDeque<Act>,
    /// Paused time only, so the real gap between two cards is longer still.
    since_card: Duration,
    noticed: Option<(Seat, Cue)>,
}

enum Cue {
    Arrived,
    Said(LineId),
    Emoted(String),
}

impl Stroller {
    pub fn sociable() -> Self {
        Self { sociable: true, ..Self::default() }
    }

    pub fn hear(&mut self, message: &ToClient, mut is_bot: impl FnMut(Seat) -> bool) {
        let (seat, cue) = match message {
            ToClient::Welcome(welcome) => {
                self.errand.clear();
                let Some(person) = welcome.collectors.iter().find(|it| !is_bot(it.seat)) else { return };
                (person.seat, Cue::Arrived)
            }
            ToClient::Joined { collector, .. } => (collector.seat, Cue::Arrived),
            ToClient::Said { seat, line, .. } => (*seat, Cue::Said(*line)),
            ToClient::Emoted { seat, emote, .. } => (*seat, Cue::Emoted(emote.clone())),
            _ => return,
        };
        if self.sociable && !is_bot(seat) {
            self.noticed = Some((seat, cue));
        }
    }

    pub fn next(
        &mut self,
        town: &TownView,
        view: &View,
        random: &mut Rng,
        mut is_bot: impl FnMut(Seat) -> bool,
    ) -> Act {
        // The server may have put us somewhere else since the errand was planned.
        if matches!(self.errand.front(), Some(Act::Step { to, .. }) if !can_step(town, view.tile, *to)) {
            self.errand.clear();
        }
        // A bot may be seen to join before it is known as one, so the question is asked again.
        if let Some((seat, cue)) = self.noticed.take()
            && !is_bot(seat)
            && let Some(person) = view.collector(seat)
            && random.f64() * view.collectors().count() as f64 <= ANSWERERS
        {
            self.errand.clear();
            self.answer(cue, person.tile(), town, view.tile, random);
        }
        if self.errand.is_empty() {
            self.choose_errand(town, view, random);
        }
        let act = self.errand.pop_front().expect("every errand has an act");
        if let Act::Pause(pause) = act {
            self.since_card += pause;
        }
        act
    }

    fn choose_errand(&mut self, town: &TownView, view: &View, random: &mut Rng) {
        let here = view.tile;
        let chance = random.u8(..100);
        if chance < 3 && !self.sociable {
            self.errand.push_back(Act::GoHome(between(1_000..5_000, random)));
        } else if chance < 7
            && let Some(door) = random.choice(&town.doors)
            && self.walk(town, here, Tile::new(door.x, door.y), false)
        {
            self.errand.push_back(Act::GoInside { door: door.name.clone(), stay: between(3_000..10_000, random) });
        } else {
            let others: Vec<_> = view.collectors().filter(|it| it.seat != view.seat).map(|it| it.tile()).collect();
            let (centre, reach) = match random.choice(others) {
                Some(other) if chance < 20 => (other, 3),
                _ if chance < 45 => (town.arrival, STROLL_TILES),
                _ => (here, STROLL_TILES),
            };
            let run = random.u8(..8) == 0;
            self.walk_near(town, here, centre, reach, run, random);
            self.linger(town, random);
        }
    }

    fn linger(&mut self, town: &TownView, random: &mut Rng) {
        self.errand.push_back(Act::Pause(between(300..1_500, random)));
        let may_show = self.since_card.as_millis() > SHOW_SAME_FIGURE_GAP_MS as u128;
        let message = match random.u8(..20) {
            0..3 => line(town, &["collect", "cheer"], random),
            3..6 => random.choice(&town.emotes).map(|emote| FromClient::Emote { emote: emote.clone() }),
            6 if may_show && !self.sociable => {
                self.since_card = Duration::ZERO;
                let chosen = random.choice(&town.cards).zip(random.choice(&town.townspeople));
                chosen.map(|(card, to)| FromClient::Show { card: card.clone(), to: to.id.clone() })
            }
            7..12 => {
                random.choice([Facing::Left, Facing::Right, Facing::Down]).map(|facing| FromClient::Face { facing })
            }
            _ => None,
        };
        let pause = if message.is_some() { AFTER_SPEECH_MS } else { 500..5_000 };
        self.errand.extend(message.map(Act::Send));
        self.errand.push_back(Act::Pause(between(pause, random)));
    }

    fn answer(&mut self, cue: Cue, person: Tile, town: &TownView, here: Tile, random: &mut Rng) {
        self.errand.push_back(Act::Pause(between(400..1_500, random)));
        let there = self.walk_near(town, here, person, 3, false, random);
        self.errand.push_back(Act::Send(FromClient::Face { facing: there.facing(person) }));
        let message = match cue {
            Cue::Emoted(emote) => Some(FromClient::Emote { emote }),
            Cue::Arrived => line(town, &["hello"], random),
            Cue::Said(id) => {
                let branch = town.lines.iter().find(|it| it.id == id).and_then(|it| it.branch.as_deref());
                let in_kind = ["hello", "goodbye", "collect"].into_iter().find(|kind| is_kind(branch, kind));
                line(town, &[in_kind.unwrap_or("cheer")], random)
            }
        };
        self.errand.extend(message.map(Act::Send));
        self.errand.push_back(Act::Pause(between(AFTER_SPEECH_MS, random)));
    }

    /// Gives the tile where the walk ends.
    fn walk_near(
        &mut self,
        town: &TownView,
        here: Tile,
        centre: Tile,
        reach: i32,
        run: bool,
        random: &mut Rng,
    ) -> Tile {
        let mut goals =
            (0..8).map(|_| Tile::new(centre.x + random.i32(-reach..=reach), centre.y + random.i32(-reach..=reach)));
        goals.find(|goal| *goal != centre && self.walk(town, here, *goal, run)).unwrap_or(here)
    }

    fn walk(&mut self, town: &TownView, from: Tile, to: Tile, run: bool) -> bool {
        let route = Ground(&town.rows).route(from, to);
        self.errand.extend(route.iter().map(|&to| Act::Step { to, run }));
        !route.is_empty()
    }
}

/// An open line from a branch of one of those kinds or, in a town with other branches, from any.
fn line(town: &TownView, kinds: &[&str], random: &mut Rng) -> Option<FromClient> {
    let open = town.lines.iter().filter(|it| it.branch.is_some() && it.unlock.is_none());
    let (fitting, rest): (Vec<_>, Vec<_>) =
        open.partition(|it| kinds.iter().any(|kind| is_kind(it.branch.as_deref(), kind)));
    random.choice(fitting).or_else(|| random.choice(rest)).map(|it| FromClient::Say { line: it.id })
}

fn can_step(town: &TownView, from: Tile, to: Tile) -> bool {
    let way = (to.x - from.x, to.y - from.y);
    way.0.abs().max(way.1.abs()) == 1 && Ground(&town.rows).step(from, way).is_some()
}

fn is_kind(branch: Option<&str>, kind: &str) -> bool {
    branch.is_some_and(|branch| branch.to_lowercase().starts_with(kind))
}

fn between(ms: Range<u64>, random: &mut Rng) -> Duration {
    Duration::from_millis(random.u64(ms))
}

//! Forty seats and the moves since the last beat. Times are microseconds.

use crate::peer::frame;
use plaza_protocol::limits::SEATS;
use plaza_protocol::{
    Collector, DayPart, Epoch, HandleWords, Seat, ServerMs, Step, Tile, ToClient, TownView, Welcome, step_micros,
};

const ARRIVAL: Tile = Tile::new(19, 13);
const VERSION: &str = "relay";

#[derive(Default)]
pub struct Room {
    pub scheduled: bool,
    seats: Vec<Seated>,
    /// With whole stamps, which become offsets once the beat has a clock.
    moves: Vec<Step>,
    leaves: Vec<u8>,
}

struct Seated {
    peer: usize,
    collector: Collector,
    stamp: i64,
}

impl Room {
    pub fn has_seat(&self) -> bool {
        self.seats.len() < SEATS
    }

    pub fn peers(&self) -> impl Iterator<Item = usize> {
        self.seats.iter().map(|it| it.peer)
    }

    /// The seat, its `welcome`, and the `joined` for the others.
    pub fn join(&mut self, number: usize, peer: usize, id: u64, now: i64) -> (Seat, ToClient, ToClient) {
        let is_free = |seat: &Seat| self.seats.iter().all(|it| it.collector.seat != *seat);
        let (seat, clock) = ((0..SEATS as u8).map(Seat).find(is_free).expect("it has a seat"), ServerMs(now / 1_000));
        let (id, handle, figure) = (id.to_string().as_str().into(), String::new(), String::new());
        let collector = Collector { seat, id, handle, figure, x: ARRIVAL.x, y: ARRIVAL.y, ..Collector::default() };
        self.seats.push(Seated { peer, collector: collector.clone(), stamp: 0 });
        let welcome = Welcome {
            room: format!("relay-{number}"),
            zone: "UTC".into(),
            clock,
            day_part: DayPart::Day,
            occasions: None,
            seat,
            epoch: Epoch(0),
            chat: false,
            recorded: false,
            resumed: false,
            named_reports: false,
            town: VERSION.into(),
            book: None,
            renamed: false,
            lines: vec![],
            collectors: self.seats.iter().map(|it| it.collector.clone()).collect(),
            townspeople: vec![],
            events: vec![],
        };
        (seat, ToClient::Welcome(Box::new(welcome)), ToClient::Joined { collector, at: clock })
    }

    /// With no `lead`, the move is an early one.
    pub fn step(&mut self, seat: Seat, to: Tile, run: bool, lead: Option<i64>, now: i64) {
        let Some(mover) = self.seats.iter_mut().find(|it| it.collector.seat == seat) else { return };
        let takes = step_micros(mover.collector.tile(), to, run);
        mover.stamp = (now + lead.unwrap_or(takes)).max(mover.stamp + takes);
        (mover.collector.x, mover.collector.y) = to.into();
        self.moves.push(Step(seat, to.x, to.y, run, mover.stamp / 1_000));
    }

    pub fn leave(&mut self, seat: Seat, now: i64) {
        self.seats.retain(|it| it.collector.seat != seat);
        self.leaves.extend(frame(&ToClient::Left { seat, at: ServerMs(now / 1_000) }));
    }

    pub fn take_beat(&mut self, now: i64) -> Vec<u8> {
        self.scheduled = false;
        let clock = ServerMs(now / 1_000);
        let moves: Vec<_> =
            self.moves.drain(..).map(|Step(seat, x, y, run, at)| Step(seat, x, y, run, at - clock.0)).collect();
        let mut bytes = if moves.is_empty() { Vec::new() } else { frame(&ToClient::Moved { clock, moves }) };
        bytes.append(&mut self.leaves);
        bytes
    }
}

/// An empty field, the size of the built-in town.
pub fn town() -> TownView {
    TownView {
        version: VERSION.into(),
        name: VERSION.into(),
        lang: "en".into(),
        labels: Default::default(),
        rows: vec![".".repeat(40); 30],
        arrival: ARRIVAL,
        doors: vec![],
        objects: vec![],
        benches: vec![],
        signs: vec![],
        homes: vec![],
        maps: vec![],
        townspeople: vec![],
        book: None,
        lines: vec![],
        emotes: vec![],
        cards: vec![],
        report_reasons: vec![],
        echo_figures: vec![],
        default_figure: String::new(),
        pieces: vec![],
        dyes: vec![],
        handle_words: HandleWords { first: vec![], second: vec![] },
        drawing: Default::default(),
    }
}

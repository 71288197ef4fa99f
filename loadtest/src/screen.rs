//! What a player would see: the room drawn sixty times a second, through the client's own presence buffer.
//!
//! Frames are caught up on just before each message. That draws the same pictures as a timer would, for less.

use crate::tally::Counts;
use plaza_client::{Track, View};
use plaza_protocol::limits::RENDER_DELAY_MS;
use plaza_protocol::{CollectorId, Seat, ServerMs, Step, Tile, step_micros};
use std::collections::BTreeMap;
use std::time::Duration;
use tokio::time::Instant;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const FRAME_MS: f64 = 1e3 / 60.0;

#[derive(Default)]
pub struct Screen {
    figures: BTreeMap<Seat, Figure>,
    next_frame: Option<Instant>,
    /// The server's time that the last frame showed.
    shown: f64,
}

struct Figure {
    id: CollectorId,
    track: Track,
    walked: f64,
    /// Frames with nothing to draw toward. Only the next step tells whether the figure was meant to stand.
    dry_frames: u64,
}

impl Screen {
    pub fn draw_until(&mut self, now: Instant, server_time: impl Fn(Instant) -> Option<f64>, counts: &mut Counts) {
        let next = self.next_frame.get_or_insert(now);
        while *next <= now {
            if let Some(time) = server_time(*next) {
                self.shown = time - RENDER_DELAY_MS as f64;
                self.figures.values_mut().for_each(|figure| figure.draw(self.shown, counts));
            }
            *next += FRAME;
        }
    }

    /// Before a welcome, which brings another clock: the frames until now were drawn by the old one.
    pub fn coast_until(&mut self, now: Instant, counts: &mut Counts) {
        let Some(next) = self.next_frame else { return };
        let time = self.shown + FRAME_MS + RENDER_DELAY_MS as f64;
        self.draw_until(now, |frame| Some(time + (frame - next).as_secs_f64() * 1e3), counts);
    }

    /// Takes the company from `view`, after any message that changes it. Tracks don't outlive their clock.
    pub fn cast(&mut self, view: &View, same_clock: bool) {
        let mut earlier = std::mem::take(&mut self.figures);
        for collector in view.collectors().filter(|it| it.seat != view.seat) {
            let (id, track) = (collector.id.clone(), Track::new(collector.tile()));
            let figure = match earlier.remove(&collector.seat).filter(|it| it.id == id) {
                Some(same) if same_clock && same.track.tile() == collector.tile() => same,
                moved => Figure { id, track, walked: 0.0, dry_frames: moved.map_or(0, |it| it.dry_frames) },
            };
            self.figures.insert(collector.seat, figure);
        }
    }

    /// `in_stride` says that the walker made no pause before this step.
    pub fn step(&mut self, Step(seat, x, y, run, offset): Step, clock: ServerMs, in_stride: bool, counts: &mut Counts) {
        let Some(figure) = self.figures.get_mut(&seat) else { return };
        let (to, at) = (Tile::new(x, y), clock + offset);
        let mut starved = std::mem::take(&mut figure.dry_frames);
        if !in_stride {
            let start = at.0 as f64 - step_micros(figure.track.tile(), to, run) as f64 / 1e3;
            starved = starved.min(((self.shown - start) / FRAME_MS).ceil() as u64);
        }
        counts.frames += starved;
        counts.starved_frames += starved;
        figure.track.step(to, run, at, self.shown);
    }
}

impl Figure {
    fn draw(&mut self, time: f64, counts: &mut Counts) {
        let drawn = self.track.at(time);
        self.dry_frames += u64::from(time > self.track.end());
        counts.frames += u64::from(drawn.walked.fract() > 0.0);
        counts.backwards_frames += u64::from(drawn.walked < self.walked);
        self.walked = drawn.walked;
    }
}

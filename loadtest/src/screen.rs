//! What a player would see: the room drawn sixty times a second, through the client's own presence buffer.
//!
//! Frames are caught up on just before each message. That draws the same pictures as a timer would, for less.

use crate::tally::Counts;
use plaza_client::{Clock, Track, View};
use plaza_protocol::limits::RENDER_DELAY_MS;
use plaza_protocol::{CollectorId, Seat, ServerMs, Step, Tile, ToClient, step_micros};
use std::collections::BTreeMap;
use tokio::time::Instant;

const FRAME_MS: f64 = 1e3 / 60.0;

#[derive(Default)]
pub struct Screen {
    figures: BTreeMap<Seat, Figure>,
    clock: Clock,
    began: Option<Instant>,
    /// Milliseconds after `began`.
    next_frame: f64,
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
    /// Draws the frames before `message`. The client's clock has already heard it, so the screen has its own.
    pub fn draw_until(&mut self, message: &ToClient, now: Instant, counts: &mut Counts) {
        let local = (now - *self.began.get_or_insert(now)).as_secs_f64() * 1e3;
        while self.next_frame <= local {
            if let Some(time) = self.clock.at(self.next_frame) {
                self.shown = time - RENDER_DELAY_MS as f64;
                self.figures.values_mut().for_each(|figure| figure.draw(self.shown, counts));
            }
            self.next_frame += FRAME_MS;
        }
        self.clock.hear(message, local);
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

#[cfg(test)]
mod tests {
    use super::*;
    use plaza_protocol::{Collector, Epoch, Roster};
    use std::time::Duration;

    /// Someone walks right for 40 s. `late` gives each step's time on the way, and `sent` when it begins.
    fn watch(sent: impl Fn(i64) -> i64, late: impl Fn(i64) -> i64) -> Counts {
        let (id, handle, figure) = ("walker".into(), String::new(), String::new());
        let walker = Collector { seat: Seat(1), id, handle, figure, x: 0, y: 0, ..Collector::default() };
        let (mut screen, mut view, mut counts) = (Screen::default(), View::default(), Counts::default());
        let roster =
            Roster { room: String::new(), seat: Seat(0), epoch: Epoch(0), collectors: vec![walker], time: None };
        view.apply(&ToClient::Roster(roster));
        screen.cast(&view, false);
        let (began, mut arrived) = (Instant::now(), 0);
        for n in 1..150 {
            let (clock, step) = (ServerMs(sent(n)), Step(Seat(1), n as i32, 0, false, 267));
            arrived = arrived.max(sent(n) + late(n));
            let now = began + Duration::from_millis(arrived as u64);
            screen.draw_until(&ToClient::Moved { clock, moves: vec![step] }, now, &mut counts);
            screen.step(step, clock, sent(n) - sent(n - 1) == 267, &mut counts);
        }
        assert!(counts.frames > 2_000);
        counts
    }

    #[test]
    fn jitter_and_the_walkers_own_pauses_starve_no_frame() {
        let counts = watch(|n| n * 267 + n / 20 * 1_000, |n| n * 7_919 % 200);
        assert_eq!((counts.starved_frames, counts.backwards_frames), (0, 0));
    }

    #[test]
    fn a_stall_starves_the_frames_that_the_buffer_cannot_cover() {
        let counts = watch(|n| n * 267, |n| if n == 50 { 1_350 } else { 0 });
        assert!((59..=61).contains(&counts.starved_frames) && counts.backwards_frames == 0, "{counts:?}");
    }

    #[test]
    fn a_stall_while_the_clock_slows_down_draws_nothing_backwards() {
        let late = |n| if n == 65 { 1_700 } else { 600 * i64::from(n > 20) };
        assert_eq!(watch(|n| n * 267, late).backwards_frames, 0);
    }
}

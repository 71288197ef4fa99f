//! The presence buffer: where to draw another collector. Times are the server's milliseconds.

use plaza_protocol::{ServerMs, Tile, step_micros};
use std::collections::VecDeque;

/// A figure that is behind takes this share of each step's time, until it has caught up.
const CATCH_UP: f64 = 0.8;
const JUMP_TILES: usize = 6;
const JUMP_MS: f64 = 2_000.0;

/// A place in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drawn {
    pub x: f64,
    pub y: f64,
    /// The steps done since the track began, and the share of the one under way.
    pub walked: f64,
}

/// One figure's steps. Each gets its times as it arrives and keeps them, so no step is ever begun twice.
#[derive(Clone, Debug)]
pub struct Track {
    /// Never empty: the first is under way or done.
    strides: VecDeque<Stride>,
}

#[derive(Clone, Copy, Debug)]
struct Stride {
    number: f64,
    from: Tile,
    to: Tile,
    shown: Span,
    /// When it would be shown had it come in time.
    due: Span,
}

#[derive(Clone, Copy, Debug)]
struct Span {
    start: f64,
    end: f64,
}

impl Track {
    pub fn new(tile: Tile) -> Self {
        let always = Span { start: f64::NEG_INFINITY, end: f64::NEG_INFINITY };
        Self { strides: [Stride { number: 0.0, from: tile, to: tile, shown: always, due: always }].into() }
    }

    /// Where the known steps end.
    pub fn tile(&self) -> Tile {
        self.last().to
    }

    /// Past this time there is nothing to draw toward.
    pub fn end(&self) -> f64 {
        self.last().shown.end
    }

    /// `drawn` is the time being drawn as the step arrives: the estimated clock, less the render delay.
    pub fn step(&mut self, to: Tile, run: bool, at: ServerMs, drawn: f64) {
        while self.strides.get(1).is_some_and(|next| next.shown.start <= drawn) {
            self.strides.pop_front();
        }
        let last = *self.last();
        let apart = last.to.x.abs_diff(to.x).max(last.to.y.abs_diff(to.y));
        if apart == 0 {
            return;
        }
        let from = if apart as usize > JUMP_TILES { to } else { last.to };
        let end = last.due.end.max(at.0 as f64);
        let due = Span { start: last.due.end.max(end - step_micros(from, to, run) as f64 / 1e3), end };
        let start = due.start.max(last.shown.end).max(drawn);
        let shown = Span { start, end: due.end.max(start + (due.end - due.start) * CATCH_UP) };
        self.strides.push_back(Stride { number: last.number + 1.0, from, to, shown, due });

        let overdue = self.strides.iter().filter(|it| it.due.end <= drawn && it.shown.end > drawn && it.from != it.to);
        if overdue.count() > JUMP_TILES || start - due.start > JUMP_MS {
            self.strides.iter_mut().for_each(|it| it.shown = it.due);
        }
    }

    pub fn at(&self, time: f64) -> Drawn {
        let Stride { number, from, to, shown, .. } =
            *self.strides.iter().rfind(|it| it.shown.start <= time).unwrap_or(&self.strides[0]);
        let left = if time >= shown.end { 0.0 } else { ((shown.end - time) / (shown.end - shown.start)).min(1.0) };
        let along = |from: i32, to: i32| f64::from(to) + (f64::from(from) - f64::from(to)) * left;
        Drawn { x: along(from.x, to.x), y: along(from.y, to.y), walked: number - left }
    }

    fn last(&self) -> &Stride {
        self.strides.back().expect("a track is never empty")
    }
}

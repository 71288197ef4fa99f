//! The scripts that the TypeScript client passes too.

use plaza_client::{Clock, Track};
use plaza_protocol::{ServerMs, Tile};
use serde::Deserialize;

#[derive(Deserialize)]
struct Vectors {
    tolerance: f64,
    clock: Vec<Script<ClockLine>>,
    buffer: Vec<Script<BufferLine>>,
}

#[derive(Deserialize)]
struct Script<Line> {
    name: String,
    start: Option<Tile>,
    script: Vec<Line>,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum ClockLine {
    Observe { clock: ServerMs, local: f64 },
    Expect { clock: f64, local: f64 },
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum BufferLine {
    Step { to: Tile, run: bool, at: ServerMs, drawn: f64 },
    Expect { drawn: f64, x: f64, y: f64 },
}

fn vectors() -> Vectors {
    let vectors: Vectors = serde_json::from_str(include_str!("../../protocol/vectors/presence.json")).unwrap();
    assert!(!vectors.clock.is_empty() && !vectors.buffer.is_empty());
    vectors
}

#[test]
fn the_clock_estimate_follows_the_shared_vectors() {
    let Vectors { tolerance, clock, .. } = vectors();
    for Script { name, script, .. } in clock {
        let mut estimate = Clock::default();
        for line in script {
            match line {
                ClockLine::Observe { clock, local } => estimate.observe(clock, local),
                ClockLine::Expect { clock, local } => {
                    let got = estimate.at(local).unwrap();
                    assert!((got - clock).abs() < tolerance, "{name}: {got} at {local}, not {clock}");
                }
            }
        }
    }
}

#[test]
fn the_presence_buffer_follows_the_shared_vectors() {
    let Vectors { tolerance, buffer, .. } = vectors();
    for Script { name, start, script } in buffer {
        let mut track = Track::new(start.unwrap());
        for line in script {
            match line {
                BufferLine::Step { to, run, at, drawn } => track.step(to, run, at, drawn),
                BufferLine::Expect { drawn, x, y } => {
                    let got = track.at(drawn);
                    assert!((got.x - x).hypot(got.y - y) < tolerance, "{name}: {got:?} at {drawn}, not {x}, {y}");
                }
            }
        }
    }
}

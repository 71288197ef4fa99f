//! Encoding a beat: once for each set of listeners who are told the same things.

use crate::{Output, Outputs};
use plaza_cluster::gateway::Listener;
use plaza_protocol::{Step, ToClient};
use plaza_town::Town;
use plaza_world::{Beat, Event, Seats, Told, wording};

/// Its lists are kept so that a beat of moves allocates nothing.
#[derive(Default)]
pub(crate) struct Broadcast {
    audiences: Vec<Seats>,
    steps: Vec<Step>,
}

impl Broadcast {
    pub fn deliver(&mut self, town: &Town, beat: &Beat, listeners: &[Listener], out: &mut Outputs) {
        let chatting: Seats = listeners.iter().filter(|who| who.outlet.chat).map(|who| who.seat).collect();
        let hearers = |told: &Told| match &told.event {
            Event::Acted { act, .. } if act.is_chat() => told.to & chatting,
            _ => told.to,
        };
        // A panic may have left some of another room's.
        self.audiences.clear();
        self.steps.clear();
        self.audiences.push(listeners.iter().map(|who| who.seat).collect());
        beat.told.iter().for_each(|told| self.split_by(hearers(told)));

        while let Some(audience) = self.audiences.pop() {
            let (first_byte, first_socket) = (out.bytes.len(), out.sockets.len());
            let events = beat.told.iter().filter(|told| !(hearers(told) & audience).is_empty());
            events.for_each(|told| self.encode(town, beat, &told.event, out));
            self.encode_steps(beat, out);
            if out.bytes.len() > first_byte {
                out.sockets.extend(listeners.iter().filter(|who| audience.has(who.seat)).map(|who| who.outlet.socket));
                out.push(Output::Beat {
                    frames: first_byte..out.bytes.len(),
                    sockets: first_socket..out.sockets.len(),
                });
            }
        }
    }

    /// Afterwards each audience is wholly among `hearers`, or wholly outside.
    fn split_by(&mut self, hearers: Seats) {
        for index in 0..self.audiences.len() {
            let (among, outside) = (self.audiences[index] & hearers, self.audiences[index] & !hearers);
            if !among.is_empty() && !outside.is_empty() {
                self.audiences[index] = among;
                self.audiences.push(outside);
            }
        }
    }

    fn encode(&mut self, town: &Town, beat: &Beat, event: &Event, out: &mut Outputs) {
        if let Event::Stepped { seat, to, run, at } = *event {
            self.steps.push(Step(seat, to.x, to.y, run, at - beat.clock));
        } else if let Some(message) = wording::message(town, event) {
            self.encode_steps(beat, out);
            out.append(&message);
        }
    }

    fn encode_steps(&mut self, beat: &Beat, out: &mut Outputs) {
        if self.steps.is_empty() {
            return;
        }
        let message = ToClient::Moved { clock: beat.clock, moves: std::mem::take(&mut self.steps) };
        out.append(&message);
        if let ToClient::Moved { mut moves, .. } = message {
            moves.clear();
            self.steps = moves;
        }
    }
}

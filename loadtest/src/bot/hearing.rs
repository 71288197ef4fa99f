//! A bot takes in what its client reports.

use super::Bot;
use crate::ledger::lock;
use plaza_client::{Error, Event};
use plaza_protocol::ToClient;
use std::sync::atomic::Ordering::Relaxed;
use tokio::time::Instant;

impl Bot {
    pub(super) fn hear(&mut self, (event, bytes): (Event, u64)) {
        let now = Instant::now();
        match event {
            Event::Message(message) => {
                self.observe(&message, bytes, now);
                self.react(&message, now);
            }
            Event::Dropped(why) => {
                self.setting.seated.fetch_sub(1, Relaxed);
                self.witness.cut_off();
                self.outside = Some((now, true));
                lock(&self.tally).counts.sockets_closed += 1;
                self.note("dropped", why);
            }
            Event::Failed(why) => {
                lock(&self.tally).counts.joins_failed += 1;
                self.note("could not join", why);
            }
        }
    }

    fn observe(&mut self, message: &ToClient, bytes: u64, now: Instant) {
        let tally = &mut *lock(&self.tally);
        tally.counts.bytes_received += bytes;
        if let Some(screen) = &mut self.screen {
            screen.draw_until(message, now, &mut tally.counts);
        }
        let ToClient::Moved { clock, moves } = message else { return self.witness.hear(message, now, tally) };
        for &step in moves {
            let made = self.witness.hear_step(step, *clock, now, tally);
            if let Some(screen) = &mut self.screen {
                screen.step(step, *clock, made.is_some_and(|it| it.in_stride), &mut tally.counts);
            }
        }
        if let Some(since) = self.unanswered {
            tally.longest_gap = tally.longest_gap.max(now - since);
            self.unanswered = (self.in_stride || self.witness.is_waiting_for_own()).then_some(now);
        }
    }

    fn react(&mut self, message: &ToClient, now: Instant) {
        match message {
            ToClient::Moved { .. } | ToClient::Town(_) | ToClient::Pong { .. } => return,
            ToClient::Welcome(_) => self.welcomed(now),
            ToClient::Correct { .. } => self.break_stride(),
            // It may have put us on another tile, from which the step we have begun makes no sense.
            ToClient::Roster(_) if self.underway.is_some() => self.break_stride(),
            ToClient::Refused { what, reason } => {
                let mut tally = lock(&self.tally);
                tally.counts.refusals += 1;
                tally.reason(format!("{what} refused: {}", reason.name()), 1);
            }
            _ => {}
        }
        if let ToClient::Welcome(_) | ToClient::Roster(_) | ToClient::Joined { .. } | ToClient::Left { .. } = message
            && let Some(screen) = &mut self.screen
            && let Some(view) = self.client.as_ref().and_then(|client| client.view())
        {
            screen.cast(view, !matches!(message, ToClient::Welcome(_)));
        }
        self.mind.hear(message, |seat| self.witness.is_bot(seat));
    }

    fn welcomed(&mut self, now: Instant) {
        let Some((since, again)) = self.outside.take() else { return };
        self.setting.seated.fetch_add(1, Relaxed);
        (self.in_stride, self.underway) = (false, None);
        self.set_off();
        let tally = &mut *lock(&self.tally);
        if let Some(since) = self.unanswered.take() {
            tally.longest_gap = tally.longest_gap.max(now - since);
        }
        let (count, timings) = match again {
            true => (&mut tally.counts.reconnects, &mut tally.reconnect),
            false => (&mut tally.counts.joins, &mut tally.join),
        };
        *count += 1;
        timings.record(now - since);
    }

    fn note(&mut self, what: &str, why: Error) {
        if let Error::Bye(goodbye) = why
            && !goodbye.retry()
        {
            let _ = self.setting.turned_away.set(goodbye);
        }
        lock(&self.tally).reason(format!("{what}: {why}"), 1);
    }
}

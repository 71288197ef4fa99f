//! What one collector may send, and how often. A gateway asks before anything reaches a room.

use crate::{Intent, Mode};
use plaza_protocol::limits::{DRESS_GAP_MS, EMOTE_GAP_MS, SAY_GAP_MS, SHOW_GAP_MS, SHOW_SAME_FIGURE_GAP_MS};
use plaza_protocol::{Facing, LineId, Refusal, ServerMs};
use plaza_town::Town;
use std::collections::BTreeSet;

/// A client that keeps to a gap exactly may still arrive this much early, by jitter.
const SLACK_MS: i64 = 150;

/// One every `gap_ms` in the long run, and up to `burst` at once.
struct Allowance {
    gap_ms: i32,
    burst: i32,
    spent_until: ServerMs,
}

impl Allowance {
    fn new(gap_ms: i64, burst: i32) -> Self {
        Self { gap_ms: gap_ms as i32, burst, spent_until: ServerMs(0) }
    }

    fn spend(&mut self, now: ServerMs) -> Result<(), Refusal> {
        if self.spent_until - now > i64::from(self.gap_ms * (self.burst - 1)) + SLACK_MS {
            return Err(Refusal::TooFast);
        }
        self.spent_until = self.spent_until.max(now) + i64::from(self.gap_ms);
        Ok(())
    }
}

/// Counts every frame on a socket. The burst covers an honest runner's moves after a long stall.
pub struct Flood(Allowance);

impl Default for Flood {
    fn default() -> Self {
        Self(Allowance::new(25, 120))
    }
}

impl Flood {
    pub fn is_flooding(&mut self, now: ServerMs) -> bool {
        self.0.spend(now).is_err()
    }
}

pub struct Manners {
    chat: bool,
    say: Allowance,
    emote: Allowance,
    show: Allowance,
    dress: Allowance,
    face: Allowance,
    ping: Allowance,
    report: Allowance,
    /// Who was shown a card in the last minute: sixty at most, by the limit on showing.
    shown: Vec<(String, ServerMs)>,
}

impl Manners {
    pub fn new(mode: Mode) -> Self {
        Self {
            chat: mode.chat,
            say: Allowance::new(SAY_GAP_MS, 1),
            emote: Allowance::new(EMOTE_GAP_MS, 1),
            show: Allowance::new(SHOW_GAP_MS, 1),
            dress: Allowance::new(DRESS_GAP_MS, 1),
            face: Allowance::new(125, 8),
            ping: Allowance::new(250, 8),
            report: Allowance::new(20_000, 3),
            shown: Vec::new(),
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.chat = mode.chat;
    }

    /// Whether it allows all that a new one would.
    pub fn is_rested(&self, now: ServerMs) -> bool {
        let allowances = [&self.say, &self.emote, &self.show, &self.dress, &self.face, &self.ping, &self.report];
        allowances.iter().all(|allowance| allowance.spent_until <= now)
            && self.shown.iter().all(|(_, at)| now - *at >= SHOW_SAME_FIGURE_GAP_MS)
    }

    pub fn say(
        &mut self,
        town: &Town,
        retired: &BTreeSet<LineId>,
        line: LineId,
        now: ServerMs,
    ) -> Result<Intent, Refusal> {
        require(self.chat, Refusal::NotAllowed)?;
        require(town.can_say(line) && !retired.contains(&line), Refusal::Unknown)?;
        self.say.spend(now).map(|()| Intent::Say(line))
    }

    pub fn emote(&mut self, town: &Town, emote: String, now: ServerMs) -> Result<Intent, Refusal> {
        require(town.has_emote(&emote), Refusal::Unknown)?;
        self.emote.spend(now).map(|()| Intent::Emote(emote))
    }

    /// `to` is repeated to the room, so it must name a townsperson or, as `seated` says, a collector who is there.
    pub fn show(
        &mut self,
        town: &Town,
        card: String,
        to: String,
        seated: bool,
        now: ServerMs,
    ) -> Result<Intent, Refusal> {
        require(self.chat, Refusal::NotAllowed)?;
        let known = seated || town.townspeople().iter().any(|person| person.id == to);
        require(known && town.has_card(&card), Refusal::Unknown)?;
        self.shown.retain(|(_, at)| now - *at < SHOW_SAME_FIGURE_GAP_MS - SLACK_MS);
        require(self.shown.iter().all(|(figure, _)| *figure != to), Refusal::TooFast)?;
        self.show.spend(now)?;
        self.shown.push((to.clone(), now));
        Ok(Intent::Show { answer: town.answer(&to, &card, now.0 as u64), card, to })
    }

    pub fn dress(&mut self, town: &Town, figure: &str, now: ServerMs) -> Result<Intent, Refusal> {
        let figure = town.figure(figure).ok_or(Refusal::Unknown)?;
        self.dress.spend(now).map(|()| Intent::Dress(figure))
    }

    pub fn face(&mut self, facing: Facing, now: ServerMs) -> Result<Intent, Refusal> {
        self.face.spend(now).map(|()| Intent::Face(facing))
    }

    pub fn ping(&mut self, now: ServerMs) -> Result<(), Refusal> {
        self.ping.spend(now)
    }

    pub fn report(&mut self, town: &Town, reason: &str, now: ServerMs) -> Result<(), Refusal> {
        require(town.has_report_reason(reason), Refusal::Unknown)?;
        self.report.spend(now)
    }
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(otherwise)
}

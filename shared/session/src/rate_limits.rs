//! How often one collector may do each thing. The limits belong to the identity, so a new socket renews none.

use plaza_protocol::Refusal;
use plaza_protocol::limits::{DRESS_GAP_MS, EMOTE_GAP_MS, SAY_GAP_MS, SHOW_GAP_MS, SHOW_SAME_FIGURE_GAP_MS};
use plaza_world::Target;
use plaza_world::clock::Steady;

/// A client that keeps to a gap exactly may still arrive this much early, by jitter.
const SLACK_MS: i64 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rate {
    /// Every frame. The burst covers an honest runner's moves after a long stall.
    Frame,
    Hello,
    Say,
    Emote,
    Show,
    Dress,
    Face,
    Enter,
    Ping,
    Report,
    /// Telling the room of a changed hide list, which makes a figure come or go.
    Hide,
    /// Filtering echoes, which costs a hash for each walk and hidden id.
    Echoes,
}

/// One every `gap_ms` in the long run, and up to `burst` at once.
struct Pace {
    gap_ms: i64,
    burst: i64,
}

impl Rate {
    const COUNT: usize = Self::Echoes as usize + 1;

    fn pace(self) -> Pace {
        let (gap_ms, burst) = match self {
            Self::Frame => (25, 120),
            Self::Hello => (1_000, 5),
            Self::Say => (SAY_GAP_MS, 1),
            Self::Emote => (EMOTE_GAP_MS, 1),
            Self::Show => (SHOW_GAP_MS, 1),
            Self::Dress => (DRESS_GAP_MS, 1),
            Self::Face => (125, 8),
            Self::Enter => (500, 4),
            Self::Ping => (250, 8),
            Self::Report => (20_000, 3),
            Self::Hide => (1_000, 4),
            Self::Echoes => (2_000, 1),
        };
        Pace { gap_ms, burst }
    }
}

#[derive(Default)]
pub struct RateLimits {
    spent_until: [Steady; Rate::COUNT],
    /// Who was shown a card in the last minute: sixty at most, by the limit on showing.
    shown: Vec<(Target, Steady)>,
}

impl RateLimits {
    pub fn spend(&mut self, rate: Rate, now: Steady) -> Result<(), Refusal> {
        self.book(rate, now, 0).map(drop).ok_or(Refusal::TooFast)
    }

    /// Takes the next turn if it comes within `wait_ms_max`, and says when that is.
    pub fn book(&mut self, rate: Rate, now: Steady, wait_ms_max: i64) -> Option<Steady> {
        let (Pace { gap_ms, burst }, spent_until) = (rate.pace(), &mut self.spent_until[rate as usize]);
        let wait_ms = (*spent_until - now - gap_ms * (burst - 1) - SLACK_MS).max(0);
        (wait_ms <= wait_ms_max).then(|| {
            *spent_until = now.max(*spent_until) + gap_ms;
            now + wait_ms
        })
    }

    /// The minute for this figure starts only with `shown`, so that a card which is then refused doesn't cost it.
    pub fn spend_on_showing(&mut self, to: &Target, now: Steady) -> Result<(), Refusal> {
        self.shown.retain(|(_, at)| now - *at < SHOW_SAME_FIGURE_GAP_MS - SLACK_MS);
        if self.shown.iter().any(|(figure, _)| figure == to) {
            return Err(Refusal::TooFast);
        }
        self.spend(Rate::Show, now)
    }

    pub fn shown(&mut self, to: Target, now: Steady) {
        self.shown.push((to, now));
    }

    /// Whether it allows all that a new one would. That takes a minute at most.
    pub fn is_rested(&self, now: Steady) -> bool {
        self.spent_until.iter().all(|until| *until <= now)
            && self.shown.iter().all(|(_, at)| now - *at >= SHOW_SAME_FIGURE_GAP_MS)
    }
}

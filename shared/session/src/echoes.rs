//! The last walks, as the store last gave them, and a budget for filtering them.

use crate::hide_list::Hidden;
use plaza_protocol::{CollectorId, Echo, ServerMs};
use plaza_town::Town;
use plaza_world::echoes::{EchoKeys, Walk};

/// Hidden ids that are checked against the walks in one tick. Guests cost nothing to make, so the bound is the gateway's.
const IDS_PER_TICK: usize = 4_000;
/// A list this short never waits for the budget, so those who use it up delay only each other.
const SHORT_LIST: usize = 16;

pub(crate) struct Echoes {
    keys: EchoKeys,
    walks: Vec<Walk>,
    ids_checked: usize,
}

impl Echoes {
    pub fn new(keys: EchoKeys) -> Self {
        Self { keys, walks: Vec::new(), ids_checked: 0 }
    }

    pub fn replace(&mut self, walks: Vec<Walk>) {
        self.walks = walks;
    }

    pub fn erase(&mut self, id: &CollectorId) {
        self.walks.retain(|walk| !self.keys.is_by(walk, id.0.as_bytes()));
    }

    pub fn tick(&mut self, real: ServerMs) {
        self.ids_checked = 0;
        // A copy that can't be refreshed must not outlive its walks either.
        self.walks.retain(|walk| real < walk.expires());
    }

    pub fn can_afford(&self, hidden: &Hidden) -> bool {
        hidden.ids().len() <= SHORT_LIST || self.ids_checked < IDS_PER_TICK
    }

    pub fn seen_with(&mut self, town: &Town, hidden: &Hidden, real: ServerMs) -> Vec<Echo> {
        self.ids_checked += hidden.ids().len();
        self.keys.echoes(town, &self.walks, hidden.ids(), real)
    }
}

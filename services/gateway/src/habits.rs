//! Each collector's limits, kept past the end of their socket so that coming straight back doesn't renew them.

use plaza_protocol::{CollectorId, ServerMs};
use plaza_world::Mode;
use plaza_world::manners::Manners;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// Past this many, a newcomer's limits end with their socket.
const REMEMBERED_MAX: usize = 100_000;

#[derive(Default)]
pub(crate) struct Habits(HashMap<CollectorId, Rc<RefCell<Manners>>>);

impl Habits {
    pub fn of(&mut self, id: &CollectorId, mode: Mode) -> Rc<RefCell<Manners>> {
        let manners = self.0.get(id).cloned().unwrap_or_else(|| Rc::new(RefCell::new(Manners::new(mode))));
        manners.borrow_mut().set_mode(mode);
        if self.0.len() < REMEMBERED_MAX {
            self.0.insert(id.clone(), manners.clone());
        }
        manners
    }

    /// Forgets those who have gone and whose limits have all run out, which takes a minute at most.
    pub fn sweep(&mut self, now: ServerMs) {
        self.0.retain(|_, manners| Rc::strong_count(manners) > 1 || !manners.borrow().is_rested(now));
    }
}

//! Whom one collector has hidden. It is kept nowhere else, and goes with the socket.

use plaza_identity::Ids;
use plaza_protocol::limits::{HIDDEN_MAX, ID_CHARS_MAX};
use plaza_protocol::{CollectorId, HideList, Refusal};
use plaza_world::Hides;

type Id = [u8; ID_CHARS_MAX];

/// A list from a client, within its limits. As it is read, each id is an allocation of its own. A crowd of those that is
/// kept waiting takes over twice the memory, and leaves it in scraps.
#[derive(Default)]
pub(crate) struct OwnList(Box<[Id]>);

impl OwnList {
    pub fn new(HideList(list): HideList) -> Result<Self, Refusal> {
        let fits = list.len() <= HIDDEN_MAX && list.iter().all(|id| id.0.len() <= ID_CHARS_MAX);
        fits.then(|| Self(packed(&list).into())).ok_or(Refusal::Malformed)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

#[derive(Default)]
pub(crate) struct Hidden {
    /// The token's `blocked` first, then the client's own list.
    ids: Vec<Id>,
    blocked: usize,
    /// The client's own list works both ways, as `blocked` always does.
    mutual: bool,
}

impl Hidden {
    pub fn new(blocked: &[CollectorId], mutual: bool) -> Self {
        let ids = packed(blocked);
        Self { blocked: ids.len(), ids, mutual }
    }

    pub fn replace(&mut self, OwnList(list): &OwnList) {
        self.ids = [&self.ids[..self.blocked], list].concat();
    }

    pub fn is_mutual(&self) -> bool {
        self.mutual
    }

    /// Those whose echoes are left out.
    pub fn ids(&self) -> &[Id] {
        &self.ids
    }

    /// What the room is told.
    pub fn digests(&self, ids: &Ids) -> Hides {
        let both_ways = if self.mutual { &self.ids } else { &self.ids[..self.blocked] };
        both_ways.iter().filter_map(|id| str::from_utf8(id).ok()).map(|id| ids.digest(&id.into())).collect()
    }
}

/// Every real id has the full length.
fn packed(ids: &[CollectorId]) -> Vec<Id> {
    let mut packed = Vec::with_capacity(ids.len());
    packed.extend(ids.iter().filter_map(|id| Id::try_from(id.0.as_bytes()).ok()));
    packed
}

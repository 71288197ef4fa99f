//! A gateway's own copy of every record. Questions are answered from it, and an emptied store is refilled from it.

use super::{AuditEntry, Body, Event, Key, Kind, Ms, Record, Report, Sanction};
use plaza_protocol::CollectorId;
use std::collections::BTreeMap;
use std::ops::Bound;

#[derive(Default)]
pub struct Ledger {
    /// By kind, and then by id.
    live: [BTreeMap<String, Record>; Kind::ALL.len()],
    removed: BTreeMap<Key, Record>,
}

impl Ledger {
    pub fn get(&self, key: &Key) -> Option<&Record> {
        self.live[key.kind as usize].get(&key.id).or_else(|| self.removed.get(key))
    }

    /// 0 for a key that it doesn't know.
    pub fn rev(&self, key: &Key) -> i64 {
        self.get(key).map_or(0, |record| record.rev)
    }

    /// Takes the record if it is the newer copy, so the order in which copies come doesn't matter.
    pub fn merge(&mut self, record: Record) {
        if record.rev <= self.rev(&record.key) {
            return;
        }
        let live = &mut self.live[record.key.kind as usize];
        if record.body.is_some() {
            self.removed.remove(&record.key);
            live.insert(record.key.id.clone(), record);
        } else {
            live.remove(&record.key.id);
            self.removed.insert(record.key.clone(), record);
        }
    }

    pub fn forget_expired(&mut self, now: Ms) {
        self.live.iter_mut().for_each(|live| live.retain(|_, record| now < record.expires));
        self.removed.retain(|_, record| now < record.expires);
    }

    /// Marks of removal first, and then sanctions: the order in which to restore them.
    pub fn all(&self) -> impl Iterator<Item = &Record> {
        self.removed.values().chain(self.live.iter().flat_map(BTreeMap::values))
    }

    /// It includes those that have expired since `forget_expired`.
    pub fn count(&self, kind: Kind) -> usize {
        self.live[kind as usize].len()
    }

    pub fn sanction(&self, collector: &CollectorId, now: Ms) -> Option<&Sanction> {
        match &self.get(&Key::of_sanction(collector))?.body {
            Some(Body::Sanction(sanction)) if now < sanction.until => Some(sanction),
            _ => None,
        }
    }

    /// Those in force, in no useful order.
    pub fn sanctions(&self, now: Ms) -> impl Iterator<Item = &Sanction> {
        self.bodies(Kind::Sanction, None, now).filter_map(move |(_, body)| match body {
            Body::Sanction(sanction) if now < sanction.until => Some(sanction),
            _ => None,
        })
    }

    pub fn report(&self, id: &str, now: Ms) -> Option<&Report> {
        match self.live[Kind::Report as usize].get(id)? {
            Record { body: Some(Body::Report(report)), expires, .. } if now < *expires => Some(report),
            _ => None,
        }
    }

    /// Oldest first, as are the audit trail and the events. `before` is an id.
    pub fn reports(&self, before: Option<&str>, now: Ms) -> impl DoubleEndedIterator<Item = (&str, &Report)> + use<'_> {
        self.bodies(Kind::Report, before, now).filter_map(|(id, body)| match body {
            Body::Report(report) => Some((id, report)),
            _ => None,
        })
    }

    pub fn audit(
        &self,
        before: Option<&str>,
        now: Ms,
    ) -> impl DoubleEndedIterator<Item = (&str, &AuditEntry)> + use<'_> {
        self.bodies(Kind::Audit, before, now).filter_map(|(id, body)| match body {
            Body::Audit(entry) => Some((id, entry)),
            _ => None,
        })
    }

    pub fn events(&self, now: Ms) -> impl Iterator<Item = (&str, &Event)> {
        self.bodies(Kind::Event, None, now).filter_map(|(id, body)| match body {
            Body::Event(event) => Some((id, event)),
            _ => None,
        })
    }

    fn bodies(
        &self,
        kind: Kind,
        before: Option<&str>,
        now: Ms,
    ) -> impl DoubleEndedIterator<Item = (&str, &Body)> + use<'_> {
        let range = (Bound::Unbounded, before.map_or(Bound::Unbounded, Bound::Excluded));
        let unexpired = self.live[kind as usize].range::<str, _>(range).filter(move |(_, record)| now < record.expires);
        unexpired.filter_map(|(id, record)| Some((id.as_str(), record.body.as_ref()?)))
    }
}

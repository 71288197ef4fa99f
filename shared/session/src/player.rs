//! The session layer's part of a collector's one record: what they have been told, and the visit being recorded.

use crate::connection::Applicant;
use crate::hide_list::Hidden;
use crate::{Config, LineBook, Observation, Output, Outputs};
use plaza_cluster::gateway::{Arrival, Outlet, SocketId};
use plaza_cluster::{Pool, RoomName};
use plaza_identity::{Identity, Ids};
use plaza_protocol::{CollectorId, ServerMs, Tile};
use plaza_town::{Spot, Town, Zone};
use plaza_world::clock::{Now, Steady};
use plaza_world::visits::Visit;
use plaza_world::{Newcomer, Outfit, Persona};

/// None of it reaches a room.
pub struct Player {
    /// Their key among the rate limits.
    pub(crate) digest: u64,
    pub(crate) language: Box<str>,
    pub(crate) hidden: Hidden,
    pub(crate) owed: Owed,
    /// The revision of the line book that they have.
    pub(crate) book: u32,
    /// They came with the lines of that revision.
    pub(crate) has_lines: bool,
    /// The secret in the name of the room that they asked for.
    pub(crate) invitation: Option<u64>,
    /// The end of the mute that they were last told of.
    pub(crate) muted_until: Option<ServerMs>,
    said_hello: Steady,
    /// Set by the welcome.
    zone: Option<Zone>,
    /// Their mode lets a walk become an echo.
    recordable: bool,
    recording: Recording,
}

/// Work that is waiting for a rate limit.
#[derive(Default)]
pub(crate) struct Owed {
    pub hides: bool,
    pub echoes: bool,
    pub has_had_echoes: bool,
}

enum Recording {
    Ready(CollectorId),
    Walking(CollectorId, Visit),
    Off,
}

impl Player {
    pub(crate) fn arrive(
        (config, book): (&Config, &LineBook),
        ids: &Ids,
        identity: Identity,
        Applicant { hello, hidden: own_list, since, .. }: &Applicant,
        socket: SocketId,
        now: Now,
    ) -> (Arrival, Self) {
        let (town, Identity { id, mode, .. }) = (&config.setting.town, &identity);
        let mut hidden = Hidden::new(&identity.blocked, hello.mutual == Some(true));
        hidden.replace(own_list);
        let figures = [identity.figure.as_deref(), hello.figure.as_deref(), Some(town.default_figure())];
        let persona = Persona {
            id: id.clone(),
            digest: ids.digest(id),
            handle: ids.handle_hash(id),
            figure: figures.into_iter().flatten().find_map(|figure| Outfit::of(town, figure)).unwrap_or_default(),
            hides: hidden.digests(ids),
            on_record: config.named_reports,
            follows_indoors: hello.can_follow_indoors(),
        };
        let is_new_visit = hello.door.is_none() && hello.returning != Some(true);
        let language = town.language(hello.lang.as_deref());
        let asked = hello.room.as_deref().and_then(RoomName::parse).filter(|room| config.zones.contains(room.zone));
        let player = Self {
            digest: persona.digest,
            language: language.into(),
            hidden,
            owed: Owed::default(),
            book: book.revision(),
            has_lines: hello.book.as_ref().is_some_and(|mark| *mark == book.mark(language)),
            invitation: asked.map(|room| room.secret),
            muted_until: None,
            said_hello: *since,
            zone: None,
            recordable: mode.recorded,
            recording: if mode.recorded && is_new_visit { Recording::Ready(id.clone()) } else { Recording::Off },
        };
        let at = hello.door.as_deref().and_then(|door| town.atlas().door(door));
        let arrival = Arrival {
            outlet: Outlet { socket, chat: mode.chat },
            newcomer: Newcomer { persona, at, ..Newcomer::default() },
            zone: config.zones.pick(hello.zone.as_deref(), now.wall),
            pool: Pool(identity.pool),
            asked,
        };
        (arrival, player)
    }

    pub(crate) fn is_welcomed(&self) -> bool {
        self.zone.is_some()
    }

    /// Gives `welcome.recorded`. A seat that is resumed begins no visit, but the one before may have been kept.
    pub(crate) fn seated(
        &mut self,
        zone: Zone,
        start: Option<(Tile, ServerMs)>,
        now: Steady,
        out: &mut Outputs,
    ) -> bool {
        let resumed = start.is_none();
        self.zone = Some(zone);
        out.observe(Observation::Joined { zone, resumed, took_ms: now - self.said_hello });
        if let (Recording::Ready(id), Some((tile, clock))) = (self.stop_recording(), start) {
            self.recording = Recording::Walking(id, Visit::begin(tile, clock));
            return true;
        }
        resumed && self.recordable
    }

    pub(crate) fn stepped(&mut self, town: &Town, to: Spot, at: ServerMs, out: &mut Outputs) {
        if let Recording::Walking(_, visit) = &mut self.recording
            && !visit.step(town, to, at)
        {
            self.end_visit(out);
        }
    }

    pub(crate) fn visit(&self) -> Option<&Visit> {
        if let Recording::Walking(_, visit) = &self.recording { Some(visit) } else { None }
    }

    pub(crate) fn end_visit(&mut self, out: &mut Outputs) {
        if let Recording::Walking(id, visit) = self.stop_recording()
            && let Some(path) = visit.finish()
        {
            out.push(Output::Walk(path, id));
        }
    }

    pub(crate) fn discard_visit(&mut self) {
        self.stop_recording();
    }

    pub(crate) fn depart(mut self, out: &mut Outputs) {
        self.end_visit(out);
        self.zone.into_iter().for_each(|zone| out.observe(Observation::Left(zone)));
    }

    fn stop_recording(&mut self) -> Recording {
        std::mem::replace(&mut self.recording, Recording::Off)
    }
}

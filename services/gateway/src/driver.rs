//! Feeds the session machine, and carries out its outputs.

use crate::Config;
use crate::archive::Archive;
use crate::links::Links;
use crate::metrics::GatewayMetrics;
use crate::sockets::Sockets;
use plaza_cluster::gateway::{GatewayRouter, UNANSWERED_MAX};
use plaza_cluster::link::ToGateway;
use plaza_cluster::{NodeName, RoomName};
use plaza_link::LinkError;
use plaza_process::{Clock, Metrics, rounds};
use plaza_protocol::{CollectorId, Goodbye};
use plaza_session::{Output, Outputs, Player, Sessions, SocketId};
use plaza_world::GatewayId;
use plaza_world::clock::{Now, Steady};
use plaza_world::moderation::{AnonymousReport, NamedReport};
use rustc_hash::FxHashSet;
use std::rc::Rc;
use tokio::sync::{mpsc, oneshot};

/// Work that may have to wait. The rate limits bound how much there is, and it is taken up at once.
pub(crate) enum Errand {
    Dial(NodeName),
    FetchKeys,
    PassOn(AnonymousReport),
    Store(SocketId, NamedReport),
}

pub(crate) struct Driver {
    pub sessions: Sessions,
    pub sockets: Sockets,
    pub links: Links,
    outputs: Outputs,
    archive: Rc<Archive>,
    errands: mpsc::UnboundedSender<Errand>,
    locating: Vec<(CollectorId, oneshot::Sender<RoomName>)>,
    clock: Clock,
    process: Metrics,
    metrics: GatewayMetrics,
}

impl Driver {
    pub fn new(id: GatewayId, config: &Config, archive: Rc<Archive>, errands: mpsc::UnboundedSender<Errand>) -> Self {
        let rules = plaza_session::Config {
            id,
            setting: config.setting.clone(),
            zones: config.zones.clone(),
            named_reports: config.named_reports,
            sockets_max: config.sockets_max,
            unanswered_max: UNANSWERED_MAX,
            preview_ms: config.clock.preview_ms(),
        };
        let metrics = GatewayMetrics::new(config);
        Self {
            sessions: Sessions::new(rules, config.authenticator.clone(), config.echo_keys.clone()),
            sockets: Sockets::new(config.sockets_max, metrics.writes.clone()),
            links: Links::default(),
            outputs: Outputs::default(),
            archive,
            errands,
            locating: Vec::new(),
            clock: config.clock.clone(),
            process: config.metrics.clone(),
            metrics,
        }
    }

    /// Tells the machine something, and does what follows from it. False means that it panicked.
    pub fn drive(&mut self, tell: impl FnOnce(&mut Sessions, Now)) -> bool {
        self.drive_as("room", tell)
    }

    /// As `drive`, for what came from one socket. After a panic the caller must close it.
    pub fn drive_session(&mut self, tell: impl FnOnce(&mut Sessions, Now)) -> bool {
        self.drive_as("session", tell)
    }

    pub fn route(&mut self, tell: impl FnOnce(&mut GatewayRouter<Player>, Steady)) {
        self.drive(|sessions, now| sessions.route(now, tell));
    }

    /// A gateway that has fallen behind gets several beats of a room here, and writes them to each socket at once.
    pub fn hear(&mut self, node: &NodeName, messages: Vec<ToGateway>) {
        let mut rooms = FxHashSet::default();
        let is_repeat = |message: &ToGateway| matches!(message, ToGateway::Beat { room, .. } if !rooms.insert(*room));
        self.sockets.gather(messages.len() > 1 && messages.iter().any(is_repeat));
        for message in messages {
            let room = match message {
                ToGateway::Beat { room, .. } | ToGateway::News { room, .. } => Some(room),
                _ => None,
            };
            let heard = self.drive(|sessions, now| sessions.route(now, |router, now| router.hear(node, message, now)));
            if let Some(room) = room.filter(|_| !heard) {
                self.route(|router, _| router.abandon(room));
            }
        }
        self.sockets.gather(false);
        self.sockets.flush();
    }

    pub fn locate(&mut self, id: CollectorId) -> oneshot::Receiver<RoomName> {
        let (answer, answered) = oneshot::channel();
        self.locating.push((id.clone(), answer));
        self.route(|router, _| router.locate(id));
        answered
    }

    pub fn count_unfinished(&mut self, more_bytes: usize) {
        self.sockets.count_unfinished(more_bytes, self.clock.steady());
        self.carry_out();
    }

    pub fn tick(&mut self, busy: f64) -> bool {
        self.sockets.find_stuck(self.clock.steady());
        rounds::set_serving(self.sockets.count());
        self.drive(|sessions, now| sessions.tick(busy, now))
    }

    /// The work of once a second.
    pub fn sweep(&mut self) {
        let now = self.clock.now();
        self.locating.retain(|(_, answer)| !answer.is_closed());
        self.metrics.sample(&self.sessions, &self.sockets, now);
    }

    fn drive_as(&mut self, kind: &str, tell: impl FnOnce(&mut Sessions, Now)) -> bool {
        let survived = self.process.catch_panic(kind, || tell(&mut self.sessions, self.clock.now())).is_some();
        self.carry_out();
        survived
    }

    fn carry_out(&mut self) {
        let mut outputs = std::mem::take(&mut self.outputs);
        loop {
            while let Some(socket) = self.sockets.next_too_slow() {
                let dismiss = || self.sessions.dismiss(socket, Goodbye::TooSlow, self.clock.now());
                self.process.catch_panic("session", dismiss);
            }
            if !self.sessions.take_outputs(&mut outputs) {
                break;
            }
            let Outputs { list, bytes, sockets } = &mut outputs;
            list.drain(..).for_each(|output| self.carry_out_one(output, bytes, sockets));
        }
        self.outputs = outputs;
        self.sockets.flush();
    }

    fn carry_out_one(&mut self, output: Output, bytes: &[u8], listeners: &[SocketId]) {
        let errand = |errand| _ = self.errands.send(errand);
        match output {
            Output::Write(socket, frames) => _ = self.sockets.queue(socket, &bytes[frames]),
            Output::Beat { frames, sockets } => self.sockets.broadcast(&listeners[sockets], &bytes[frames]),
            Output::Close(socket, frames) => self.sockets.close(socket, &bytes[frames]),
            Output::Dial(node) => errand(Errand::Dial(node)),
            Output::Cut(node) => {
                tracing::warn!(%node, "the node fell silent; its rooms are being recovered");
                self.process.count_link_failure(LinkError::Silent.reason(true));
                self.links.cut(&node);
            }
            Output::Send(node, message) => self.links.send(&node, message),
            Output::Walk(path, walker) => self.archive.add(path, &walker),
            Output::Report(report) => {
                tracing::warn!(reason = report.reason, room = %report.room, "report");
                self.metrics.reports.with_label_values(&[&report.reason]).inc();
                errand(Errand::PassOn(report));
            }
            Output::NamedReport(socket, report) => errand(Errand::Store(socket, report)),
            Output::Located(id, room) => {
                let waiting = self.locating.extract_if(.., |(wanted, _)| *wanted == id);
                waiting.for_each(|(_, answer)| _ = answer.send(room));
            }
            Output::FetchKeys => errand(Errand::FetchKeys),
            Output::Observed(observation) => self.metrics.record(observation),
        }
    }
}

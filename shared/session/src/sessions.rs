//! The machine itself. It owns the sockets, from their opening to their last frame, and passes the rest to `Players`.

use crate::admission::{Admission, Bye, Decision, WAIT_MS_MAX, Wait};
use crate::connection::{Applicant, Connection, Received, Stage};
use crate::hide_list::OwnList;
use crate::liveness::Verdict;
use crate::load::Load;
use crate::outputs::{PING, PONG};
use crate::players::Players;
use crate::{Config, Frame, LineBook, Observation, Output, Outputs, Player};
use plaza_cluster::TICK_MS;
use plaza_cluster::gateway::{GatewayRouter, SocketId};
use plaza_identity::{Authenticator, PublicKeys};
use plaza_protocol::limits::{CLOSE_COMING_BACK, CLOSE_GOING_INSIDE};
use plaza_protocol::{CollectorId, FromClient, Goodbye, Refusal, ToClient, Unreadable};
use plaza_town::Spot;
use plaza_world::clock::{Now, Steady};
use plaza_world::echoes::{EchoKeys, Walk};
use plaza_world::moderation::{Command, SanctionKind};
use plaza_world::{Intent, Parting};
use rustc_hash::FxHashMap;
use std::collections::{BTreeSet, HashMap};

const TICKS_PER_SWEEP: u64 = (1000 / TICK_MS) as u64;
/// For all the `hello`s that are being kept waiting.
const WAITING_BYTES_MAX: usize = 32 << 20;
const CLOSE_NORMAL: u16 = 1000;
const CLOSE_PROTOCOL_ERROR: u16 = 1002;

/// Take the outputs after each call.
pub struct Sessions {
    connections: FxHashMap<SocketId, Connection>,
    /// The connections whose `hello` is being kept waiting.
    waiting: BTreeSet<SocketId>,
    players: Players,
    load: Load,
    draining: bool,
    ticks: u64,
}

impl Sessions {
    pub fn new(config: Config, authenticator: Authenticator, echo_keys: EchoKeys) -> Self {
        let load = Load::new(config.setting.beat_ms);
        let players = Players::new(config, Admission::new(authenticator), echo_keys);
        Self { connections: FxHashMap::default(), waiting: BTreeSet::new(), players, load, draining: false, ticks: 0 }
    }

    /// Swaps the outputs for `spent`, and says whether there are any.
    pub fn take_outputs(&mut self, spent: &mut Outputs) -> bool {
        spent.clear();
        std::mem::swap(&mut self.players.out, spent);
        !spent.list.is_empty()
    }

    pub fn open(&mut self, socket: SocketId, now: Now) {
        self.connections.insert(socket, Connection::new(now.steady));
        if self.draining {
            self.dismiss(socket, Goodbye::Restarting, now);
        } else if self.connections.len() > self.players.config.sockets_max {
            self.dismiss(socket, Goodbye::Full, now);
        }
    }

    pub fn frame(&mut self, socket: SocketId, frame: Frame, now: Now) {
        if let Err(reason) = self.read(socket, frame, now) {
            self.bye(socket, Bye::Because(reason), now);
        }
        self.settle(now);
    }

    /// The socket has gone without a close frame. Its seat is held.
    pub fn lost(&mut self, socket: SocketId, now: Now) {
        self.forget(socket, Parting::Dropped, now);
        self.settle(now);
    }

    pub fn dismiss(&mut self, socket: SocketId, reason: Goodbye, now: Now) {
        self.bye(socket, Bye::Because(reason), now);
        self.settle(now);
    }

    /// Tells the router of nodes and links.
    pub fn route(&mut self, now: Now, tell: impl FnOnce(&mut GatewayRouter<Player>, Steady)) {
        tell(&mut self.players.router, now.steady);
        self.settle(now);
    }

    /// Due every `TICK_MS`. `busy` is the share of that time in which the thread worked.
    pub fn tick(&mut self, busy: f64, now: Now) {
        self.load.measured(busy, self.router().member_count());
        let excess = self.load.excess(busy, now.steady);
        self.send_away_newest(excess, now);
        self.players.router.ask_for_beat(self.load.beat_ms());
        self.players.tick(now);
        self.retry_waiting(|wait| wait.is_over(now.steady) || matches!(wait, Wait::Place { .. }), now);
        self.limit_waiting(now);
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_PER_SWEEP) {
            self.check_liveness(now);
            self.players.sweep(now);
        }
        self.settle(now);
    }

    pub fn command(&mut self, command: Command, now: Now) {
        match command {
            Command::Sanction(id, sanction) => {
                self.players.admission.set_sanction(id.clone(), sanction);
                match self.players.admission.sanction(&id, SanctionKind::Ban, self.players.config.real(now)) {
                    Some(ban) => self.expel(&id, Bye::Banned(ban), now),
                    None => {
                        self.router().sessions_of(&id).into_iter().for_each(|one| self.players.tell_of_mute(one, now))
                    }
                }
            }
            Command::Kick(id) => self.expel(&id, Bye::Because(Goodbye::Kicked), now),
            Command::Notice(notice) => self.players.show_notice(&notice),
            Command::Erase(id) => {
                self.players.echoes.erase(&id);
                for session in self.router().sessions_of(&id) {
                    self.players.player(session).into_iter().for_each(Player::discard_visit);
                }
            }
        }
        self.settle(now);
    }

    /// Answers an `Output::NamedReport`. The reporter is told that it was taken only if it was stored.
    pub fn report_settled(&mut self, socket: SocketId, reported: CollectorId, stored: bool) {
        match stored {
            _ if !self.connections.contains_key(&socket) => {}
            true => self.players.out.send(socket, &ToClient::Reported { id: reported }),
            false => self.players.out.refuse(socket, "report", Refusal::NotAllowed),
        }
    }

    pub fn set_public_keys(&mut self, keys: PublicKeys, now: Now) {
        self.players.admission.authenticator.set_public_keys(keys);
        self.retry_waiting(|wait| matches!(wait, Wait::Keys { .. }), now);
        self.settle(now);
    }

    /// Where its collectors stand, and where those who are still expected will.
    pub fn spots(&mut self) -> HashMap<CollectorId, Spot> {
        let Players { router, expected, .. } = &mut self.players;
        let seated = router.members_mut().filter_map(|(_, member)| Some((member.id().clone(), member.spot()?)));
        expected.clone().into_iter().chain(seated).collect()
    }

    pub fn expect_at(&mut self, spots: HashMap<CollectorId, Spot>) {
        self.players.expected = spots;
    }

    /// Newest first.
    pub fn set_walks(&mut self, walks: Vec<Walk>) {
        self.players.echoes.replace(walks);
    }

    /// Stores the visits in progress, and sends up to `few` sockets to another gateway. None is taken from now on.
    pub fn drain(&mut self, few: usize, now: Now) {
        self.draining = true;
        self.players.end_visits();
        let leaving: Vec<_> = self.connections.keys().copied().take(few).collect();
        leaving.into_iter().for_each(|socket| self.dismiss(socket, Goodbye::Restarting, now));
    }

    pub fn is_ready(&self) -> bool {
        let has_keys = !self.players.admission.authenticator.awaits_public_keys();
        has_keys && !self.draining && self.router().nodes().next().is_some()
    }

    pub fn router(&self) -> &GatewayRouter<Player> {
        &self.players.router
    }

    pub fn load(&self) -> &Load {
        &self.load
    }

    pub fn book(&mut self) -> &mut LineBook {
        &mut self.players.book
    }

    /// How many sockets, and identities' rate limits, it holds.
    pub fn remembered(&self) -> usize {
        self.connections.len() + self.waiting.len() + self.players.admission.identities()
    }

    fn read(&mut self, socket: SocketId, frame: Frame, now: Now) -> Result<(), Goodbye> {
        let Some(connection) = self.connections.get_mut(&socket) else { return Ok(()) };
        connection.liveness.heard(now.steady);
        let is_flooding = connection.is_flooding(frame.cost(), &mut self.players.admission, now.steady);
        match frame {
            Frame::Close(Some(CLOSE_COMING_BACK)) => self.close(socket, CLOSE_NORMAL, Parting::Dropped, now),
            Frame::Close(Some(CLOSE_GOING_INSIDE)) => self.close(socket, CLOSE_NORMAL, Parting::Inside, now),
            Frame::Close(_) => self.close(socket, CLOSE_NORMAL, Parting::ForGood, now),
            _ if is_flooding => return Err(Goodbye::Flooding),
            Frame::Broken if matches!(connection.stage, Stage::Silent) => return Err(Goodbye::BadHello),
            Frame::Broken => self.close(socket, CLOSE_PROTOCOL_ERROR, Parting::Dropped, now),
            Frame::Ping(payload) => self.players.out.send_control(socket, PONG, payload),
            _ => {
                let Some(Received { message, cost }) = connection.read(frame)? else { return Ok(()) };
                if connection.is_flooding(cost, &mut self.players.admission, now.steady) {
                    return Err(Goodbye::Flooding);
                }
                return self.message(socket, message, now);
            }
        }
        Ok(())
    }

    fn message(&mut self, socket: SocketId, message: Result<FromClient, Unreadable>, now: Now) -> Result<(), Goodbye> {
        let Some(connection) = self.connections.get_mut(&socket) else { return Ok(()) };
        let out = &mut self.players.out;
        if matches!(message, Ok(FromClient::Ping { .. } | FromClient::Hello(_))) {
            connection.liveness.pinged(now.steady);
        }
        match (&mut connection.stage, message) {
            (Stage::Silent, Ok(FromClient::Hello(hello))) => {
                connection.stage = Stage::Waiting(Box::new(Applicant::new(*hello, now.steady)?));
                self.try_to_admit(socket, now);
            }
            (Stage::Silent, _) => return Err(Goodbye::BadHello),
            (_, Err(Unreadable::Rubbish)) => out.refuse(socket, "", Refusal::Malformed),
            (_, Err(Unreadable::Malformed(what))) => out.refuse(socket, what, Refusal::Malformed),
            (_, Err(Unreadable::Unknown(what))) => out.refuse(socket, &what, Refusal::Unknown),
            (Stage::Waiting(_), Ok(FromClient::Ping { n })) => out.send(socket, &ToClient::Pong { n, clock: now.wall }),
            (Stage::Waiting(applicant), Ok(FromClient::Hide { ids })) => match OwnList::new(ids) {
                Ok(list) => applicant.hidden = list,
                Err(reason) => out.refuse(socket, "hide", reason),
            },
            (Stage::Waiting(_), Ok(message)) => out.refuse(socket, message.name(), Refusal::TooFast),
            (Stage::Playing { session, .. }, Ok(message)) => {
                let what = message.name();
                if let Err(reason) = self.players.hear(*session, message, now) {
                    self.players.out.refuse(socket, what, reason);
                }
            }
        }
        Ok(())
    }

    fn try_to_admit(&mut self, socket: SocketId, now: Now) {
        let Some(Connection { stage, .. }) = self.connections.get_mut(&socket) else { return };
        let Stage::Waiting(applicant) = stage else { return };
        let Players { config, admission, router, book, expected, out, .. } = &mut self.players;
        // A place comes first, since checking a token is work too.
        let place = Wait::Place { until: applicant.since + WAIT_MS_MAX };
        applicant.wait.take_if(|wait| *wait == place);
        let decision = match applicant.wait.is_some() || self.load.admit(applicant.is_returning()) {
            true => admission.decide(&applicant.hello, applicant.wait, now.steady, config.real(now)),
            false if place.is_over(now.steady) => {
                out.observe(Observation::Shed);
                Decision::Refuse(Bye::Because(Goodbye::Full))
            }
            false => Decision::Wait(place),
        };
        match decision {
            Decision::Admit(identity) => {
                let ids = admission.authenticator.ids();
                let spot = expected.remove(&identity.id);
                let (mut arrival, player) = Player::arrive((config, book), ids, identity, applicant, socket, now);
                arrival.newcomer.at = arrival.newcomer.at.or(spot);
                *stage = Stage::Playing { digest: player.digest, session: router.arrive(arrival, player, now) };
                self.waiting.remove(&socket);
            }
            Decision::Wait(wait) => {
                if applicant.wait.replace(wait).is_none() && matches!(wait, Wait::Keys { .. }) {
                    out.push(Output::FetchKeys);
                }
                self.waiting.insert(socket);
            }
            Decision::Refuse(bye) => self.bye(socket, bye, now),
        }
    }

    fn retry_waiting(&mut self, wanted: impl Fn(Wait) -> bool, now: Now) {
        let due = |socket: &SocketId| match &self.connections[socket].stage {
            Stage::Waiting(applicant) if applicant.wait.is_some_and(&wanted) => {
                Some((!applicant.is_returning(), *socket))
            }
            _ => None,
        };
        // Those who are returning go first.
        let due: BTreeSet<_> = self.waiting.iter().filter_map(due).collect();
        due.into_iter().for_each(|(_, socket)| self.try_to_admit(socket, now));
    }

    /// Their seats are held, for them to claim through another gateway.
    fn send_away_newest(&mut self, count: usize, now: Now) {
        if count == 0 {
            return;
        }
        let playing = self.connections.iter().filter(|(_, it)| matches!(it.stage, Stage::Playing { .. }));
        for socket in playing.map(|(socket, _)| *socket).collect::<BTreeSet<_>>().into_iter().rev().take(count) {
            self.players.out.observe(Observation::Shed);
            self.bye(socket, Bye::Because(Goodbye::Full), now);
        }
    }

    /// The largest go first.
    fn limit_waiting(&mut self, now: Now) {
        let size = |socket: &SocketId| match &self.connections[socket].stage {
            Stage::Waiting(applicant) => Some((applicant.bytes(), *socket)),
            _ => None,
        };
        let mut held = 0;
        for (bytes, socket) in self.waiting.iter().filter_map(size).collect::<BTreeSet<_>>() {
            held += bytes;
            if held > WAITING_BYTES_MAX {
                self.bye(socket, Bye::Because(Goodbye::Full), now);
            }
        }
    }

    fn check_liveness(&mut self, now: Now) {
        let mut dead = Vec::new();
        for (socket, connection) in &mut self.connections {
            match connection.liveness.check(now.steady) {
                Verdict::Fine => {}
                Verdict::Probe => self.players.out.send_control(*socket, PING, &[]),
                Verdict::Quiet => {
                    if let Stage::Playing { session, .. } = connection.stage {
                        _ = self.players.router.input(session, Intent::Doze, now.steady);
                    }
                }
                Verdict::Close(reason) => dead.push((*socket, reason)),
            }
        }
        dead.into_iter().for_each(|(socket, reason)| self.bye(socket, Bye::Because(reason), now));
    }

    fn expel(&mut self, id: &CollectorId, bye: Bye, now: Now) {
        for session in self.router().sessions_of(id) {
            if let Some(member) = self.router().member(session) {
                self.bye(member.outlet().socket, bye, now);
            }
        }
    }

    fn settle(&mut self, now: Now) {
        while let Some((socket, reason)) = self.players.next_dismissal(now) {
            self.bye(socket, Bye::Because(reason), now);
        }
    }

    fn bye(&mut self, socket: SocketId, bye: Bye, now: Now) {
        let is_expelled = matches!(bye, Bye::Banned(_) | Bye::Because(Goodbye::Kicked));
        if self.forget(socket, if is_expelled { Parting::ForGood } else { Parting::Dropped }, now) {
            self.players.out.close(socket, Some(&bye.message(self.players.config.preview_ms)), CLOSE_NORMAL);
        }
    }

    fn close(&mut self, socket: SocketId, code: u16, parting: Parting, now: Now) {
        self.forget(socket, parting, now);
        self.players.out.close(socket, None, code);
    }

    /// Says whether the socket was still known.
    fn forget(&mut self, socket: SocketId, parting: Parting, now: Now) -> bool {
        let Some(connection) = self.connections.remove(&socket) else { return false };
        self.waiting.remove(&socket);
        if let Stage::Playing { session, .. } = connection.stage {
            self.players.leave(session, parting, now);
        }
        true
    }
}

//! Redis as it is run in earnest: alone, behind Sentinel or as a Cluster, and with only the rights that the manual lists.

use crate::{Certificates, Redis, free_port, until};
use tempfile::TempDir;

const MANUAL: &str = include_str!("../../docs/redis.md");
/// For the servers' own use, and the test's.
const ADMIN_PASSWORD: &str = "the-operators-own";
const LOGIN: &str = "plaza:open%2Csesame";
const SILENCE_MS: &str = "1500";

#[derive(Clone, Copy, PartialEq)]
pub enum Topology {
    Server,
    Sentinel,
    Cluster,
}

/// Which of the manual's lists of commands the user gets.
#[derive(Clone, Copy)]
pub enum Rights {
    Walks,
    Records,
    Both,
}

pub struct RedisSet {
    pub url: String,
    /// Those that hold Plaza's keys: a master and, unless it is alone, a replica.
    pub servers: Vec<Redis>,
    /// The Sentinels, or the Cluster's other masters.
    pub others: Vec<Redis>,
    topology: Topology,
    settings: TempDir,
}

impl RedisSet {
    pub async fn start(topology: Topology, rights: Rights, tls: Option<&Certificates>) -> Self {
        let (settings, scheme) = (tempfile::tempdir().unwrap(), if tls.is_some() { "rediss" } else { "redis" });
        let flags = server_flags(topology, rights);
        let mut set = Self { url: String::new(), servers: vec![], others: vec![], topology, settings };
        let mut ports = Vec::new();
        for _ in 0..if topology == Topology::Server { 1 } else { 2 } {
            let (server, port) = start(&flags, topology, tls).await;
            set.servers.push(server);
            ports.push(port);
        }
        set.url = match topology {
            Topology::Server => format!("{scheme}://{LOGIN}@{}", addresses(&ports)),
            Topology::Sentinel => {
                let sentinels = addresses(&set.add_sentinels(ports[0], tls).await);
                format!("{scheme}+sentinel://{LOGIN}@{sentinels}/walks?sentinel_username=eye&sentinel_password=sesame")
            }
            Topology::Cluster => {
                for _ in 0..2 {
                    let (server, port) = start(&flags, topology, tls).await;
                    set.others.push(server);
                    ports.push(port);
                }
                set.form_cluster(&ports).await;
                format!("{scheme}+cluster://{LOGIN}@{}", addresses(&ports))
            }
        };
        set
    }

    pub fn master(&self) -> &Redis {
        &self.servers[self.master_index().expect("there is no master")]
    }

    /// Waits until the replica could take over. Then it takes the master out of `servers`, to be killed or frozen.
    pub async fn take_master(&mut self) -> Redis {
        until("Redis to be able to fail over", async || {
            let Some(master) = self.master_index().map(|index| &self.servers[index]) else { return false };
            let knows_all = |voter: &Redis| match self.topology {
                Topology::Sentinel => {
                    let count = |what, flag| voter.say(&["SENTINEL", what, "walks"]).matches(flag).count();
                    count("SENTINELS", "\nsentinel\n") == 2 && count("REPLICAS", "\nmaster-link-status\nok\n") == 1
                }
                _ => voter.say(&["CLUSTER", "REPLICAS", &master.say(&["CLUSTER", "MYID"])]).contains(" slave "),
            };
            master.say(&["INFO", "replication"]).contains("state=online") && self.others.iter().all(knows_all)
        })
        .await;
        self.servers.remove(self.master_index().expect("there is no master"))
    }

    /// Moves Plaza's slot, with its keys, to the first of a Cluster's `others`.
    pub fn move_slot(&self) {
        let (from, to) = (self.master(), &self.others[0]);
        let slot = from.say(&["CLUSTER", "KEYSLOT", "{plaza}"]);
        let [from_id, to_id] = [from, to].map(|server| server.say(&["CLUSTER", "MYID"]));
        to.say(&["CLUSTER", "SETSLOT", &slot, "IMPORTING", &from_id]);
        from.say(&["CLUSTER", "SETSLOT", &slot, "MIGRATING", &to_id]);
        for key in from.keys() {
            from.say(&["MIGRATE", "127.0.0.1", &to.port.to_string(), &key, "0", "60000", "AUTH", ADMIN_PASSWORD]);
        }
        for server in [to, from] {
            server.say(&["CLUSTER", "SETSLOT", &slot, "NODE", &to_id]);
        }
    }

    /// What the user has tried and wasn't allowed, but for the greeting that the client can do without.
    pub fn refused(&self) -> Vec<String> {
        let logs: Vec<_> = self.servers.iter().chain(&self.others).map(|server| server.say(&["ACL", "LOG"])).collect();
        let objects =
            logs.iter().flat_map(|log| log.split("\nobject\n").skip(1).filter_map(|rest| rest.lines().next()));
        objects.filter(|object| *object != "client|setinfo").map(String::from).collect()
    }

    fn master_index(&self) -> Option<usize> {
        self.servers.iter().position(|server| server.info("role") == "master")
    }

    async fn add_sentinels(&mut self, master_port: u16, tls: Option<&Certificates>) -> Vec<u16> {
        let replica = &self.servers[1];
        replica.say(&["REPLICAOF", "127.0.0.1", &master_port.to_string()]);
        // A Sentinel that starts sooner looks again only after ten seconds.
        until("the replica to follow", async || replica.info("master_link_status") == "up").await;
        let rights = MANUAL.split("Sentinels themselves needs `").nth(1).unwrap().split('`').next().unwrap();
        let settings = format!(
            "user eye on >sesame {rights}\nsentinel monitor walks 127.0.0.1 {master_port} 2\n\
             sentinel auth-pass walks {ADMIN_PASSWORD}\nsentinel down-after-milliseconds walks {SILENCE_MS}\n\
             sentinel failover-timeout walks 3000\n"
        );
        let mut ports = Vec::new();
        for number in 0..3 {
            let file = self.settings.path().join(format!("sentinel-{number}.conf"));
            std::fs::write(&file, &settings).unwrap();
            let flags = [file.to_str().unwrap(), "--sentinel", "--requirepass", ADMIN_PASSWORD].map(String::from);
            let (sentinel, port) = start(&flags, Topology::Sentinel, tls).await;
            self.others.push(sentinel);
            ports.push(port);
        }
        ports
    }

    async fn form_cluster(&self, ports: &[u16]) {
        let ours: u16 = self.servers[0].say(&["CLUSTER", "KEYSLOT", "{plaza}"]).parse().unwrap();
        let shards =
            [(&self.others[0], 0, ours - 1), (&self.servers[0], ours, ours), (&self.others[1], ours + 1, 16_383)];
        for (epoch, (master, first, last)) in (1..).zip(shards) {
            master.say(&["CLUSTER", "ADDSLOTSRANGE", &first.to_string(), &last.to_string()]);
            master.say(&["CLUSTER", "SET-CONFIG-EPOCH", &format!("{epoch}")]);
        }
        let all: Vec<_> = self.servers.iter().chain(&self.others).collect();
        // Each meets each, since gossip would take seconds.
        for (index, (server, port)) in all.iter().zip(ports).enumerate() {
            let bus = server.say(&["CONFIG", "GET", "cluster-port"]);
            for earlier in &all[..index] {
                earlier.say(&["CLUSTER", "MEET", "127.0.0.1", &port.to_string(), bus.lines().last().unwrap()]);
            }
        }
        let (master, replica) = (self.servers[0].say(&["CLUSTER", "MYID"]), &self.servers[1]);
        until("the replica to follow", async || replica.say(&["CLUSTER", "REPLICATE", &master]) == "OK").await;
        for server in all {
            until("the Cluster to form", async || server.say(&["CLUSTER", "INFO"]).contains("cluster_state:ok")).await;
        }
    }
}

fn addresses(ports: &[u16]) -> String {
    ports.iter().map(|port| format!("127.0.0.1:{port}")).collect::<Vec<_>>().join(",")
}

/// Gives the port for Plaza. With TLS the server's own port stays plain, for the test.
async fn start(flags: &[String], topology: Topology, tls: Option<&Certificates>) -> (Redis, u16) {
    let (mut flags, tls_port) = (flags.to_vec(), free_port());
    flags.extend(tls.iter().flat_map(|tls| tls.redis_flags(tls_port)));
    if topology == Topology::Cluster {
        flags.extend(["--cluster-port".into(), free_port().to_string()]);
    }
    let server = Redis::start(&flags.iter().map(String::as_str).collect::<Vec<_>>()).await;
    let port = if tls.is_some() { tls_port } else { server.port };
    (server, port)
}

fn server_flags(topology: Topology, rights: Rights) -> Vec<String> {
    let lists: Vec<_> =
        MANUAL.lines().filter_map(|line| line.strip_prefix("ACL SETUSER plaza on >PASSWORD ")).collect();
    let rights = match rights {
        Rights::Walks => lists[0].into(),
        Rights::Records => lists[1].into(),
        Rights::Both => lists.join(" "),
    };
    let row =
        |name| MANUAL.split(&format!("\n| {name} | `+")).nth(1).unwrap().split('`').next().unwrap().replace('\\', "");
    let more = match topology {
        Topology::Server => String::new(),
        Topology::Sentinel => format!("+{}", row("Sentinel")),
        Topology::Cluster => format!("+{} --cluster-enabled yes --cluster-node-timeout {SILENCE_MS}", row("Cluster")),
    };
    let admin = format!("--requirepass {ADMIN_PASSWORD} --masterauth {ADMIN_PASSWORD} --repl-diskless-sync-delay 0");
    format!("{admin} --user plaza on >open,sesame {rights} {more}").split_whitespace().map(String::from).collect()
}

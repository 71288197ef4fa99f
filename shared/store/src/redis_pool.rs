//! Connections to whichever Redis server is now the master of our keys.

use crate::StoreError;
use crate::redis_url::Topology;
use deadpool::managed::{self, Metrics, Object, Pool, PoolError, RecycleResult};
use deadpool_redis::cluster::{ClusterClient, ClusterClientBuilder, ClusterConnection};
use deadpool_redis::sentinel::{self, SentinelNodeConnectionInfo, SentinelServerType, TlsMode};
use redis::aio::MultiplexedConnection;
use redis::cluster_routing::{Route, RoutingInfo, SingleNodeRoutingInfo, SlotAddr};
use redis::{AsyncConnectionConfig, Cmd, ErrorKind, FromRedisValue, RedisError, RedisResult};
use std::time::Duration;
use tokio::time::timeout;

const CONNECTIONS: usize = 4;
/// Finding a Cluster's master can take two waits of a second each for a server that is frozen.
const CONNECT_WITHIN: Duration = Duration::from_secs(3);
const ANSWER_WITHIN: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct RedisPool {
    pool: Pool<Manager>,
    name: String,
}

impl RedisPool {
    /// Every command goes to the master of `key`. It connects to nothing yet.
    pub fn new(topology: Topology, key: String) -> Result<Self, StoreError> {
        let name = topology.name();
        let dialer = Dialer::new(topology).map_err(|error| StoreError::Refused(format!("{name}: {error}")))?;
        let pool = Pool::builder(Manager { dialer, key }).max_size(CONNECTIONS).build();
        Ok(Self { pool: pool.expect("a pool with no time-outs of its own always builds"), name })
    }

    pub async fn ping(&self) -> Result<(), StoreError> {
        self.run(&self.pool.manager().probe()).await
    }

    pub async fn run<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, StoreError> {
        let answer = self.run_once(command).await;
        if answer.is_err() {
            // The others lead to the same server, which may be frozen, or demoted and still passing the probe.
            self.pool.retain(|_, _| false);
        }
        answer
    }

    async fn run_once<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, StoreError> {
        let silent = |time| StoreError::Outage(format!("{} did not answer in {time:?}", self.name));
        let connection = timeout(CONNECT_WITHIN, self.pool.get()).await.map_err(|_| silent(CONNECT_WITHIN))?;
        let mut connection = connection.map_err(|error| match error {
            PoolError::Backend(error) => self.explain(&error),
            other => StoreError::Outage(format!("{}: {other}", self.name)),
        })?;
        let answer = match timeout(ANSWER_WITHIN, connection.ask(command)).await {
            Ok(answer) => answer.map_err(|error| self.explain(&error)),
            Err(_) => Err(silent(ANSWER_WITHIN)),
        };
        if answer.is_err() {
            drop(Object::take(connection));
        }
        answer
    }

    fn explain(&self, error: &RedisError) -> StoreError {
        let (name, dialer, words) = (&self.name, &self.pool.manager().dialer, error.to_string());
        // A refused SELECT, or a Cluster's first connection, has the cause only in its words.
        let is_locked = error.kind() == ErrorKind::AuthenticationFailed
            || ["NOAUTH", "WRONGPASS", "Authentication required", "AuthenticationFailed"]
                .iter()
                .any(|it| words.contains(it));
        let refused =
            |hint| StoreError::Refused(format!("{name} refused the login: the password is wrong or missing{hint}"));
        match dialer {
            Dialer::Sentinel(_) if is_locked => {
                refused(". The Sentinels' own, if they have one, goes in ?sentinel_password=")
            }
            _ if is_locked => refused(""),
            Dialer::Sentinel(_) if error.kind() == ErrorKind::MasterNameNotFoundBySentinel => {
                StoreError::Outage(format!("{name}: they know of no live master with that name"))
            }
            Dialer::Server(_) if error.code() == Some("MOVED") => {
                StoreError::Refused(format!("{name} is part of a Cluster: begin its URL with redis+cluster"))
            }
            // With no connection to the master the library asks another server, which points back to it.
            Dialer::Cluster(_) if error.code() == Some("MOVED") => {
                StoreError::Outage(format!("{name}: the master can't be reached, or has just changed ({words})"))
            }
            _ => StoreError::Outage(format!("{name}: {words}")),
        }
    }
}

enum Dialer {
    Server(deadpool_redis::Manager),
    Sentinel(sentinel::Manager),
    Cluster(ClusterClient),
}

impl Dialer {
    fn new(topology: Topology) -> RedisResult<Self> {
        Ok(match topology {
            Topology::Server(server) => {
                // The library's own time-outs are shorter, and a distant or busy Redis would never meet them.
                let patient = AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
                Self::Server(deadpool_redis::Manager::new_with_config(server, patient)?)
            }
            Topology::Sentinel { sentinels, master, login, has_tls } => {
                let (tls_mode, redis_connection_info) = (has_tls.then_some(TlsMode::Secure), Some(login.into()));
                let settings = SentinelNodeConnectionInfo { tls_mode, redis_connection_info };
                Self::Sentinel(sentinel::Manager::new(sentinels, master, Some(settings), SentinelServerType::Master)?)
            }
            // A retry could run a write twice, and only the caller knows whether that is safe.
            Topology::Cluster(seeds) => Self::Cluster(ClusterClientBuilder::new(seeds).retries(0).build()?),
        })
    }
}

/// deadpool-redis's own managers check a connection with `UNWATCH`, or with a `PING` to every shard. Where that is
/// refused, or another shard is down, they silently open a connection for each call.
struct Manager {
    dialer: Dialer,
    key: String,
}

impl Manager {
    /// It needs no right that every call doesn't need, and a Cluster refuses it once our keys have moved.
    fn probe(&self) -> Cmd {
        redis::cmd("EVAL").arg("return 1").arg(1).arg(&self.key).clone()
    }
}

impl managed::Manager for Manager {
    type Type = Connection;
    type Error = RedisError;

    async fn create(&self) -> RedisResult<Connection> {
        Ok(match &self.dialer {
            Dialer::Server(server) => Connection::Server(server.create().await?),
            Dialer::Sentinel(sentinels) => {
                let mut master = sentinels.create().await?;
                // In place of the library's half second, and longer than ours, so that ours is the one that ends a call.
                master.set_response_timeout(CONNECT_WITHIN + ANSWER_WITHIN);
                Connection::Server(master)
            }
            Dialer::Cluster(cluster) => {
                Connection::Cluster(cluster.get_async_connection().await?, Route::with_key(&self.key, SlotAddr::Master))
            }
        })
    }

    async fn recycle(&self, connection: &mut Connection, _: &Metrics) -> RecycleResult<RedisError> {
        Ok(connection.ask(&self.probe()).await?)
    }
}

enum Connection {
    Server(MultiplexedConnection),
    /// Without the route, a command that has no key would go to every shard.
    Cluster(ClusterConnection, Route),
}

impl Connection {
    async fn ask<T: FromRedisValue>(&mut self, command: &Cmd) -> RedisResult<T> {
        match self {
            Self::Server(server) => command.query_async(server).await,
            Self::Cluster(cluster, route) => {
                let routing = RoutingInfo::SingleNode(SingleNodeRoutingInfo::SpecificNode(*route));
                Ok(T::from_redis_value(cluster.route_command(command.clone(), routing).await?.extract_error()?)?)
            }
        }
    }
}

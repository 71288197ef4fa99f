//! What a Redis URL names: one server, the Sentinels that know of one, or a Cluster.

use crate::StoreError;
use redis::{ConnectionAddr, ConnectionInfo, IntoConnectionInfo, RedisConnectionInfo};
use url::form_urlencoded;

const SERVER_FORM: &str = "redis://[USER:PASSWORD@]HOST:PORT[/DB], redis+sentinel://... or redis+cluster://...";
const SENTINEL_FORM: &str = "redis+sentinel://[USER:PASSWORD@]HOST:PORT,HOST:PORT/MASTER[/DB][?sentinel_password=...]";
const CLUSTER_FORM: &str = "redis+cluster://[USER:PASSWORD@]HOST:PORT,HOST:PORT";

pub(crate) enum Topology {
    Server(ConnectionInfo),
    /// `login` is for the master. Each Sentinel's address carries its own.
    Sentinel {
        sentinels: Vec<ConnectionInfo>,
        master: String,
        login: RedisConnectionInfo,
        has_tls: bool,
    },
    Cluster(Vec<ConnectionInfo>),
}

impl Topology {
    /// The error never repeats the URL, which may hold a password.
    pub fn parse(url: &str) -> Result<Self, StoreError> {
        let (scheme, rest) = url.split_once("://").unwrap_or_default();
        let (parsed, form) = match scheme.split_once('+') {
            Some((scheme @ ("redis" | "rediss"), "sentinel")) => (sentinel(scheme, rest), SENTINEL_FORM),
            Some((scheme @ ("redis" | "rediss"), "cluster")) => (cluster(scheme, rest), CLUSTER_FORM),
            _ => (url.into_connection_info().ok().map(Self::Server), SERVER_FORM),
        };
        let hint = || format!("write it like {form}, with rediss for TLS, and percent-encode any password");
        parsed.ok_or_else(|| StoreError::Refused(hint()))
    }

    /// For messages, so it has no password.
    pub fn name(&self) -> String {
        let list = |all: &[ConnectionInfo]| all.iter().map(|one| one.addr().to_string()).collect::<Vec<_>>().join(",");
        match self {
            Self::Server(server) => format!("Redis at {}", server.addr()),
            Self::Sentinel { sentinels, master, .. } => {
                format!("Redis {master} of the Sentinels at {}", list(sentinels))
            }
            Self::Cluster(seeds) => format!("Redis Cluster at {}", list(seeds)),
        }
    }
}

fn sentinel(scheme: &str, rest: &str) -> Option<Topology> {
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (authority, path) = rest.split_once('/')?;
    let (master, db) = path.split_once('/').unwrap_or((path, ""));
    // With an `@` this is the end of a password that has a bare `/`, and it must not be shown as a name.
    if master.is_empty() || master.contains('@') {
        return None;
    }
    let mut own_login = RedisConnectionInfo::default();
    // Unlike in a form, a `+` stands for itself, as it does in the master's password.
    for (name, value) in form_urlencoded::parse(query.replace('+', "%2B").as_bytes()) {
        own_login = match &*name {
            "sentinel_username" => own_login.set_username(value),
            "sentinel_password" => own_login.set_password(value),
            _ => return None,
        };
    }
    let servers = servers(scheme, authority, db)?;
    let login = servers[0].redis_settings().clone();
    let has_tls = matches!(servers[0].addr(), ConnectionAddr::TcpTls { .. });
    let sentinels = servers.into_iter().map(|server| server.set_redis_settings(own_login.clone())).collect();
    Some(Topology::Sentinel { sentinels, master: master.into(), login, has_tls })
}

fn cluster(scheme: &str, rest: &str) -> Option<Topology> {
    let (authority, db) = rest.split_once('/').unwrap_or((rest, ""));
    servers(scheme, authority, "").filter(|_| matches!(db, "" | "0")).map(Topology::Cluster)
}

/// One or more, each read as a URL of its own with the shared login.
fn servers(scheme: &str, authority: &str, db: &str) -> Option<Vec<ConnectionInfo>> {
    if authority.contains(['?', '#']) {
        return None;
    }
    let (login, addresses) = authority.rsplit_once('@').unwrap_or(("", authority));
    let server = |address: &str| {
        // The library's default port would be wrong for a Sentinel.
        address.rsplit_once(':')?.1.parse::<u16>().ok()?;
        format!("{scheme}://{login}@{address}/{db}").into_connection_info().ok()
    };
    addresses.split(',').map(server).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn login(info: &RedisConnectionInfo) -> (Option<&str>, Option<&str>, i64) {
        (info.username(), info.password(), info.db())
    }

    #[test]
    fn the_master_and_the_sentinels_each_have_their_own_login() {
        let url = "rediss+sentinel://plaza:a,b%40+@one:1,[::1]:2/walks/3?sentinel_username=eye&sentinel_password=c%26+";
        let Ok(Topology::Sentinel { sentinels, master, login: masters, has_tls }) = Topology::parse(url) else {
            panic!()
        };
        assert_eq!((&*master, login(&masters), has_tls), ("walks", (Some("plaza"), Some("a,b@+"), 3), true));
        let logins: Vec<_> = sentinels.iter().map(|sentinel| login(sentinel.redis_settings())).collect();
        assert_eq!(logins, [(Some("eye"), Some("c&+"), 0); 2]);

        let Ok(Topology::Sentinel { sentinels, has_tls, .. }) = Topology::parse("redis+sentinel://:a@one:1/walks")
        else {
            panic!()
        };
        assert_eq!((login(sentinels[0].redis_settings()), has_tls), ((None, None, 0), false));
    }

    #[test]
    fn a_name_has_every_address_and_no_password() {
        for (url, name) in [
            ("redis://:sesame@one", "Redis at one:6379"),
            ("redis+unix:///run/redis.sock", "Redis at /run/redis.sock"),
            ("redis+cluster://one:1", "Redis Cluster at one:1"),
            ("rediss+cluster://me:sesame@one:1,two:2/0", "Redis Cluster at one:1,two:2"),
            ("redis+sentinel://one:1,two:2/m?sentinel_password=sesame", "Redis m of the Sentinels at one:1,two:2"),
        ] {
            assert_eq!(Topology::parse(url).unwrap().name(), name);
        }
    }

    #[test]
    fn a_bad_url_gets_the_form_of_its_kind_and_is_not_repeated() {
        for (url, form) in [
            ("redis://:sesame@one:1,two:2", SERVER_FORM),
            ("redis+sentinal://:sesame@one:1/m", SERVER_FORM),
            ("redis+sentinel://:sesame@one:1", SENTINEL_FORM),
            ("redis+sentinel://:sesame@one:1/", SENTINEL_FORM),
            ("redis+sentinel://:sesame@one/m", SENTINEL_FORM),
            ("redis+sentinel://:sesame@one:1,/m", SENTINEL_FORM),
            ("redis+sentinel://:sesame@one:1/m/first", SENTINEL_FORM),
            ("redis+sentinel://me:1/sesame@one:1", SENTINEL_FORM),
            ("redis+sentinel://one:1/m?password=sesame", SENTINEL_FORM),
            ("redis+cluster://", CLUSTER_FORM),
            ("redis+cluster://:sesame@one:1,two:port", CLUSTER_FORM),
            ("redis+cluster://me:1?sesame@one:1", CLUSTER_FORM),
            ("redis+cluster://:sesame@one:1/2", CLUSTER_FORM),
        ] {
            let Err(StoreError::Refused(why)) = Topology::parse(url) else { panic!("{url} was taken") };
            assert!(why.contains(form) && !why.contains("sesame"), "{url}: {why}");
        }
    }
}

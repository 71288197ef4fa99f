//! A gateway's address, and the stream that leads to it.

use crate::{Error, Lag};
use http::Uri;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};
use std::{fmt, io};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::{ClientConfig, RootCertStore, crypto, pki_types::ServerName};

const SOCKET_PATH: &str = "/v1/plaza";

pub(crate) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

/// Parsed from a `ws`, `wss`, `http` or `https` URL. With no path, the socket is at `/v1/plaza`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint(Arc<Parts>);

#[derive(Debug, PartialEq, Eq)]
struct Parts {
    tls: bool,
    authority: String,
    host: String,
    port: u16,
    path: String,
}

impl FromStr for Endpoint {
    type Err = Error;

    fn from_str(url: &str) -> Result<Self, Error> {
        let bad = || Error::Address(url.into());
        let uri: Uri = url.parse().map_err(|_| bad())?;
        let (tls, usual_port) = match uri.scheme_str() {
            Some("ws" | "http") => (false, 80),
            Some("wss" | "https") => (true, 443),
            _ => return Err(bad()),
        };
        let authority = uri.authority().filter(|it| !it.host().is_empty()).ok_or_else(bad)?;
        let port = match authority.as_str().strip_prefix(authority.host()).ok_or_else(bad)? {
            "" => usual_port,
            _ => authority.port_u16().ok_or_else(bad)?,
        };
        let path = match uri.path_and_query() {
            Some(path) if path.path() != "/" => path.as_str(),
            _ => SOCKET_PATH,
        };
        let host = authority.host().trim_matches(['[', ']']).into();
        Ok(Self(Arc::new(Parts { tls, authority: authority.to_string(), host, port, path: path.into() })))
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}{}", if self.0.tls { "wss" } else { "ws" }, self.0.authority, self.0.path)
    }
}

impl Endpoint {
    /// The `http` or `https` URL of `path` on this host.
    pub fn url(&self, path: &str) -> String {
        format!("{}://{}{}{path}", if self.0.tls { "https" } else { "http" }, self.0.authority, self.prefix())
    }

    /// What a proxy has put before the plaza's own paths.
    fn prefix(&self) -> &str {
        self.0.path.rsplit_once(SOCKET_PATH).map_or("", |(prefix, _)| prefix)
    }

    pub(crate) async fn dial(&self, lag: Option<Lag>) -> io::Result<Box<dyn Stream>> {
        let socket = TcpStream::connect((self.0.host.as_str(), self.0.port)).await?;
        socket.set_nodelay(true)?;
        let stream: Box<dyn Stream> = match lag {
            Some(lag) => Box::new(lag.in_front_of(socket)),
            None => Box::new(socket),
        };
        if !self.0.tls {
            return Ok(stream);
        }
        let name = ServerName::try_from(self.0.host.clone()).map_err(io::Error::other)?;
        Ok(Box::new(TlsConnector::from(TLS.clone()).connect(name, stream).await?))
    }
}

/// Trusts the system's certificates, or those in `SSL_CERT_FILE`.
pub(crate) static TLS: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds with Rust and a C compiler alone")]
    let provider = crypto::ring::default_provider();
    let config = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .expect("ring has the default versions")
        .with_root_certificates(roots)
        .with_no_client_auth();
    Arc::new(config)
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_completed() {
        for (given, whole, port, prefix) in [
            ("ws://127.0.0.1:8080/v1/plaza", "ws://127.0.0.1:8080/v1/plaza", 8080, ""),
            ("http://localhost", "ws://localhost/v1/plaza", 80, ""),
            ("https://town.test/", "wss://town.test/v1/plaza", 443, ""),
            ("wss://[::1]:9/play/v1/plaza", "wss://[::1]:9/play/v1/plaza", 9, "/play"),
        ] {
            let endpoint: Endpoint = given.parse().unwrap();
            assert_eq!((endpoint.to_string().as_str(), endpoint.0.port, endpoint.prefix()), (whole, port, prefix));
        }
    }

    #[test]
    fn a_bad_address_is_refused() {
        for url in ["", "localhost:8080", "ftp://host", "ws://", "ws://:80", "ws://host:99999", "ws://me@host", "a b"] {
            assert!(matches!(url.parse::<Endpoint>(), Err(Error::Address(_))), "{url}");
        }
    }
}

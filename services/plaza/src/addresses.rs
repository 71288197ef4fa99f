//! Listening on an address, and telling others where to find it.

use crate::Fault;
use socket2::{Domain, Socket, Type};
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use tokio::net::TcpListener;

/// Room for a reconnect storm. The kernel may cap it.
const ACCEPT_QUEUE: i32 = 8192;

/// A listening socket that belongs to no runtime. Connections queue on it while nothing accepts them.
pub struct Bound {
    socket: std::net::TcpListener,
    /// It differs from the one asked for when that port is 0.
    pub address: SocketAddr,
}

impl Bound {
    pub fn listener(&self) -> Result<TcpListener, Fault> {
        let listener = self.socket.try_clone().and_then(TcpListener::from_std);
        listener.map_err(|error| format!("cannot listen on {}: {error}", self.address))
    }
}

pub fn listen(flag: &str, address: &str) -> Result<(TcpListener, SocketAddr), Fault> {
    let bound = bind(flag, address)?;
    Ok((bound.listener()?, bound.address))
}

pub fn bind(flag: &str, address: &str) -> Result<Bound, Fault> {
    let wanted = tidied(address).and_then(|address| address.to_socket_addrs().ok()?.next());
    let wanted = wanted.ok_or(format!("{flag} {address}: write an address of this machine, like 127.0.0.1:8080"))?;
    let bound = bind_exactly(wanted).or_else(|error| match wanted {
        // `[::]` means every address, even on a machine with no IPv6.
        SocketAddr::V6(any) if any.ip().is_unspecified() && error.kind() != io::ErrorKind::AddrInUse => {
            bind_exactly((Ipv4Addr::UNSPECIFIED, any.port()).into())
        }
        _ => Err(error),
    });
    bound.map_err(|error| format!("cannot listen on {address}: {error}; choose another with {flag}"))
}

fn bind_exactly(address: SocketAddr) -> io::Result<Bound> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(ACCEPT_QUEUE)?;
    let socket = std::net::TcpListener::from(socket);
    socket.local_addr().map(|address| Bound { socket, address })
}

pub fn advertised(given: Option<&str>, listening: SocketAddr) -> Result<String, Fault> {
    let given = given.map_or_else(|| listening.to_string(), String::from);
    let address = tidied(&given).ok_or(format!("--advertise {given}: write it like HOST:PORT"))?;
    match address.parse::<SocketAddr>() {
        Ok(any) if any.ip().is_unspecified() => {
            Err(format!("gateways cannot dial {given}; say where they can with --advertise"))
        }
        _ => Ok(address),
    }
}

/// An address that a browser on this machine can open.
pub fn local(address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, address.port()).into() } else { address }
}

/// Takes an IP of either kind with or without brackets, since a template can't know which kind it is filling in.
fn tidied(address: &str) -> Option<String> {
    let (host, port) = address.rsplit_once(':').filter(|(host, _)| !host.is_empty() && !host.contains('/'))?;
    let port: u16 = port.parse().ok()?;
    let ip = host.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>();
    Some(ip.map_or_else(|_| address.into(), |ip| SocketAddr::new(ip, port).to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pods_address_is_advertised_however_its_template_wrote_it() {
        let listening = "[::]:7070".parse().unwrap();
        for (given, wanted) in [
            ("10.1.2.3:7070", "10.1.2.3:7070"),
            ("[10.1.2.3]:7070", "10.1.2.3:7070"),
            ("fd00::5:7070", "[fd00::5]:7070"),
            ("[fd00::5]:7070", "[fd00::5]:7070"),
            ("node-1.plaza:7070", "node-1.plaza:7070"),
        ] {
            assert_eq!(advertised(Some(given), listening).as_deref(), Ok(wanted));
        }
        assert!(advertised(None, listening).unwrap_err().contains("--advertise"));
        assert!(advertised(Some("no-port"), listening).is_err());
    }
}

//! `plaza serve`, `plaza gateway` or `plaza node`.

use crate::{PATIENCE, Process, binary, free_port, until};
use plaza_client::{Connection, Endpoint, Error};
use plaza_protocol::{Hello, Welcome};
use serde::Deserialize;
use std::ops::{Deref, DerefMut};

pub struct Server {
    process: Process,
    /// `127.0.0.1:PORT`: for collectors or, on a node, for links.
    pub address: String,
    pub admin_address: String,
}

#[derive(Debug, Deserialize)]
pub struct Status {
    pub nodes: Vec<NodeStatus>,
    pub rooms: Vec<RoomStatus>,
}

#[derive(Debug, Deserialize)]
pub struct NodeStatus {
    pub address: String,
    pub rooms: usize,
    pub collectors: usize,
}

#[derive(Debug, Deserialize)]
pub struct RoomStatus {
    pub name: String,
    pub node: String,
    pub collectors: usize,
}

impl Server {
    pub async fn serve(flags: &[&str], env: &[(&str, &str)]) -> Self {
        let mut server = Self::start("serve", flags, env);
        server.ready().await;
        server
    }

    /// On free ports. It may not be [`ready`](Self::ready) yet.
    pub fn start(role: &str, flags: &[&str], env: &[(&str, &str)]) -> Self {
        let [address, admin_address] = [free_port(), free_port()].map(|port| format!("127.0.0.1:{port}"));
        let args = [&[role, "--listen", &address, "--admin-listen", &admin_address], flags].concat();
        Self { process: Process::start(binary(), &args, env), address, admin_address }
    }

    pub async fn ready(&mut self) {
        until("a server to be ready", async || {
            assert!(self.is_running(), "the server exited");
            self.admin("/readyz").await.is_ok()
        })
        .await;
    }

    /// The socket's.
    pub fn url(&self) -> String {
        format!("ws://{}/v1/plaza", self.address)
    }

    /// It can also fetch the town, or any other public path.
    pub fn endpoint(&self) -> Endpoint {
        self.url().parse().unwrap()
    }

    /// A socket that has not said hello.
    pub async fn open(&self) -> Connection {
        Connection::open(&self.endpoint()).await.unwrap()
    }

    pub async fn join(&self, hello: Hello) -> (Connection, Welcome) {
        let mut connection = self.open().await;
        let welcome = tokio::time::timeout(PATIENCE, connection.join(hello)).await.expect("no welcome").unwrap();
        (connection, welcome)
    }

    /// The body at `path` on the admin address.
    pub async fn admin(&self, path: &str) -> Result<String, Error> {
        let body = format!("http://{}", self.admin_address).parse::<Endpoint>()?.get(path).await?;
        Ok(String::from_utf8_lossy(&body).into())
    }

    pub async fn status(&self) -> Status {
        serde_json::from_str(&self.admin("/status").await.unwrap()).unwrap()
    }

    /// One series, such as `plaza_actors{kind="room"}`, or the sum of all with that bare name.
    pub async fn metric(&self, name: &str) -> f64 {
        let text = self.admin("/metrics").await.unwrap();
        let series =
            text.lines().filter_map(|line| line.strip_prefix(name)).filter(|rest| rest.starts_with([' ', '{']));
        let values = series.map(|rest| rest.rsplit(' ').next().unwrap().parse::<f64>().unwrap());
        values.reduce(|sum, value| sum + value).unwrap_or_else(|| panic!("there is no metric {name}"))
    }
}

impl Deref for Server {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.process
    }
}

impl DerefMut for Server {
    fn deref_mut(&mut self) -> &mut Process {
        &mut self.process
    }
}

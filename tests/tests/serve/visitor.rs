//! A collector who sends and hears messages as JSON, so that these tests don't lean on the server's own types.

use crate::{each, with};
use plaza_client::Connection;
use plaza_protocol::{decode, encode};
use plaza_tests::{PATIENCE, Server, until};
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

/// The hello of a new guest, with these fields too.
pub fn guest(more: Value) -> Value {
    with(json!({"t": "hello", "guest": plaza_tests::guest().guest}), more)
}

/// The server's first answer to a hello: a `welcome` or a `bye`.
pub async fn knock(server: &Server, hello: Value) -> Value {
    let visitor = Visitor::knock(server, hello).await;
    let answer = visitor.welcome.clone();
    visitor.leave().await;
    answer
}

pub fn bye(reason: &str, retry: bool) -> Value {
    json!({"t": "bye", "reason": reason, "retry": retry})
}

pub fn bad_identity(detail: &str) -> Value {
    with(bye("bad_identity", false), json!({"detail": detail}))
}

pub fn refused(what: &str, reason: &str) -> Value {
    json!({"t": "refused", "what": what, "reason": reason})
}

/// Visits for so many steps, which is how tests tell walks apart. Gives the walker's id.
pub async fn visit(server: &Server, hello: Value, steps: usize) -> Value {
    let mut visitor = Visitor::arrive(server, hello).await;
    visitor.stroll(steps).await;
    let id = visitor.me()["id"].clone();
    visitor.leave().await;
    id
}

/// The steps in each of the echoes that someone with this hello is sent.
pub async fn echoes(server: &Server, hello: Value) -> Vec<usize> {
    let mut visitor = Visitor::arrive(server, hello).await;
    let steps = visitor.echoes().await;
    visitor.leave().await;
    steps
}

/// Waits until the newest echo has `steps[0]` steps, and then wants exactly these.
pub async fn expect_echoes(server: &Server, steps: &[usize]) {
    let mut seen = Vec::new();
    until("the newest walk to become an echo", async || {
        seen = echoes(server, guest(json!({}))).await;
        seen.first() == steps.first()
    })
    .await;
    assert_eq!(seen, steps);
}

pub struct Visitor {
    pub connection: Connection,
    pub welcome: Value,
    steps: usize,
}

impl Visitor {
    pub async fn new(server: &Server) -> Self {
        Self::arrive(server, guest(json!({}))).await
    }

    pub async fn arrive(server: &Server, hello: Value) -> Self {
        let visitor = Self::knock(server, hello).await;
        assert_eq!(visitor.welcome["t"], "welcome", "{}", visitor.welcome);
        visitor
    }

    async fn knock(server: &Server, hello: Value) -> Self {
        let mut visitor = Self { connection: server.open().await, welcome: Value::Null, steps: 0 };
        visitor.send(hello).await;
        visitor.welcome = visitor.hear(Instant::now() + PATIENCE).await;
        visitor
    }

    /// As they were when welcomed.
    pub fn me(&self) -> &Value {
        each(&self.welcome["collectors"]).find(|collector| collector["seat"] == self.welcome["seat"]).unwrap()
    }

    pub fn open_line(&self) -> Value {
        each(&self.welcome["lines"]).find(|line| line["branch"].is_string()).unwrap()["id"].clone()
    }

    pub async fn send(&mut self, message: Value) {
        self.connection.send_bytes(encode(&message)).await.unwrap();
    }

    /// All that is heard up to and including the next `t`, less what the town does by itself and its echoes.
    pub async fn through(&mut self, t: &str) -> Vec<Value> {
        const BY_ITSELF: [&str; 7] = ["walk", "turn", "remark", "indoors", "outdoors", "day_part", "echoes"];
        let (deadline, mut heard) = (Instant::now() + PATIENCE, Vec::new());
        loop {
            let message = self.hear(deadline).await;
            if message["t"] == t {
                return [heard, vec![message]].concat();
            }
            assert_ne!(message["t"], "bye", "{message} in place of {t}, after {heard:?}");
            heard.extend(Some(message).filter(|message| BY_ITSELF.iter().all(|t| message["t"] != *t)));
        }
    }

    /// The names of what `through` gives, with spaces between.
    pub async fn names_through(&mut self, t: &str) -> String {
        self.through(t).await.iter().map(|message| message["t"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    pub async fn next(&mut self, t: &str) -> Value {
        self.through(t).await.pop().unwrap()
    }

    pub async fn ask(&mut self, message: Value, answer: &str) -> Value {
        self.send(message).await;
        self.next(answer).await
    }

    pub async fn wave(&mut self) {
        self.send(json!({"t": "emote", "emote": "wave"})).await;
    }

    pub async fn echoes(&mut self) -> Vec<usize> {
        each(&self.next("echoes").await["echoes"]).map(|echo| each(&echo["path"]).count() - 1).collect()
    }

    /// Runs to and fro beside the tile of arrival, until the room has taken every step. A dozen fit in one go.
    pub async fn stroll(&mut self, steps: usize) {
        let (x, y) = (self.me()["x"].as_u64().unwrap() as usize, self.me()["y"].clone());
        for _ in 0..steps {
            self.steps += 1;
            self.send(json!({"t": "move", "x": x + self.steps % 2, "y": y, "run": true})).await;
        }
        let mut taken = 0;
        while taken < steps {
            taken += each(&self.next("moved").await["moves"]).filter(|step| step[0] == self.welcome["seat"]).count();
        }
    }

    pub async fn leave(self) {
        self.connection.close().await;
    }

    async fn hear(&mut self, deadline: Instant) -> Value {
        let bytes = timeout_at(deadline, self.connection.receive_bytes()).await.expect("the message never came");
        decode(&bytes.expect("the socket ended")).expect("not one MessagePack map")
    }
}

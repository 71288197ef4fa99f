//! Plain HTTP requests, each bounded in size and time. Everything in Plaza that makes one makes it here.

use crate::endpoint::TLS;
use crate::{Endpoint, Error};
use plaza_protocol::TownView;
use reqwest::{Client, RequestBuilder, Response, redirect};
use std::error::Error as _;
use std::io;
use std::sync::LazyLock;
use std::time::Duration;

const ANSWER_BYTES_MAX: usize = 64 << 20;
const ANSWER_WITHIN: Duration = Duration::from_secs(10);

/// It goes straight to the host that was named, by no proxy and no redirect, and gives a whole answer 10 s.
pub fn client() -> &'static Client {
    static CLIENT: LazyLock<Client> = LazyLock::new(|| {
        Client::builder()
            .tls_backend_preconfigured(TLS.as_ref().clone())
            .user_agent(concat!("plaza/", env!("CARGO_PKG_VERSION")))
            .no_proxy()
            .redirect(redirect::Policy::none())
            .timeout(ANSWER_WITHIN)
            // A kept connection belongs to the runtime that opened it, and this client serves every runtime.
            .pool_max_idle_per_host(0)
            .build()
            .expect("reqwest and the socket share one version of rustls")
    });
    &CLIENT
}

/// The answer's head, whatever its status. An error never holds the URL, which may hold a secret.
pub async fn send(request: RequestBuilder) -> Result<Response, Error> {
    request.send().await.map_err(named)
}

pub async fn body(mut answer: Response, bytes_max: usize) -> Result<Vec<u8>, Error> {
    let mut body = Vec::new();
    while let Some(chunk) = answer.chunk().await.map_err(named)? {
        if body.len() + chunk.len() > bytes_max {
            return Err(Error::Answer(format!("over {bytes_max} bytes")));
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

/// The body at `url`. Any status but 200 is an error.
pub async fn get(url: &str, bytes_max: usize) -> Result<Vec<u8>, Error> {
    let answer = send(client().get(url)).await?;
    match answer.status().as_u16() {
        200 => body(answer, bytes_max).await,
        status => Err(Error::Status(status)),
    }
}

fn named(error: reqwest::Error) -> Error {
    let error = error.without_url();
    let cause = std::iter::successors(error.source(), |cause| (*cause).source()).last().unwrap_or(&error);
    match cause.downcast_ref::<io::Error>() {
        _ if error.is_timeout() => Error::Silence,
        _ if error.is_body() || error.is_decode() => Error::Answer("cut short".into()),
        Some(io) => Error::Io(io::Error::new(io.kind(), io.to_string())),
        None if error.is_connect() => Error::Io(io::Error::other(cause.to_string())),
        None => Error::Answer(cause.to_string()),
    }
}

impl Endpoint {
    pub async fn town(&self) -> Result<TownView, Error> {
        serde_json::from_slice(&self.get("/v1/town").await?).map_err(|why| Error::Answer(why.to_string()))
    }

    /// The body at `path` on this host. Any status but 200 is an error.
    pub async fn get(&self, path: &str) -> Result<Vec<u8>, Error> {
        get(&self.url(path), ANSWER_BYTES_MAX).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
    use tokio::net::TcpListener;

    /// Asks a server that answers with these bytes and closes.
    async fn answered(answer: &str) -> Result<Vec<u8>, Error> {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        let serving = async {
            let mut lines = BufReader::new(listener.accept().await.unwrap().0).lines();
            while lines.next_line().await.unwrap().is_some_and(|line| !line.is_empty()) {}
            lines.into_inner().write_all(answer.as_bytes()).await.unwrap();
        };
        let (body, ()) = tokio::join!(get(&url, 8), serving);
        body
    }

    #[tokio::test]
    async fn a_body_is_read_in_each_framing() {
        for rest in [
            "Content-Length: 5\r\n\r\nhello",
            "Transfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n",
            "\r\nhello",
        ] {
            assert_eq!(answered(&format!("HTTP/1.1 200 OK\r\n{rest}")).await.unwrap(), b"hello");
        }
    }

    #[tokio::test]
    async fn a_bad_answer_is_named() {
        assert!(matches!(answered("HTTP/1.1 404 Not Found\r\n\r\n").await, Err(Error::Status(404))));
        assert!(matches!(answered("HTTP/1.1 302 Found\r\nLocation: /\r\n\r\n").await, Err(Error::Status(302))));
        for answer in [
            "-ERR unknown command\r\n",
            "HTTP/1.1 200 OK\r\nContent-Length: 8\r\n\r\nhello",
            "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nffffffffffffffff\r\nhe",
            "HTTP/1.1 200 OK\r\n\r\nover the limit",
        ] {
            assert!(matches!(answered(answer).await, Err(Error::Answer(_))), "{answer}");
        }
    }

    #[tokio::test]
    async fn a_closed_port_and_a_silent_server_are_told_apart() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/secret", listener.local_addr().unwrap());
        let impatient = client().get(&url).timeout(Duration::from_millis(50));
        assert!(matches!(send(impatient).await, Err(Error::Silence)));
        drop(listener);
        let Err(Error::Io(refused)) = get(&url, 8).await else { panic!("not an I/O error") };
        assert_eq!(refused.kind(), io::ErrorKind::ConnectionRefused);
        assert!(!refused.to_string().contains("secret"));
    }
}

//! Plain requests: one `GET` to a connection.

use crate::{Endpoint, Error};
use httparse::Status::Complete;
use plaza_protocol::TownView;
use std::io::ErrorKind;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

const ANSWER_BYTES_MAX: u64 = 64 << 20;
const ANSWER_WITHIN: Duration = Duration::from_secs(10);

impl Endpoint {
    pub async fn town(&self) -> Result<TownView, Error> {
        serde_json::from_slice(&self.get("/v1/town").await?).map_err(|why| Error::Answer(why.to_string()))
    }

    /// The body at `path` on this host. Any status but 200 is an error.
    pub async fn get(&self, path: &str) -> Result<Vec<u8>, Error> {
        tokio::time::timeout(ANSWER_WITHIN, self.ask(path)).await.map_err(|_| Error::Silence)?.and_then(|it| body(&it))
    }

    async fn ask(&self, path: &str) -> Result<Vec<u8>, Error> {
        let mut stream = self.dial(None).await?;
        let (prefix, host) = (self.prefix(), self.authority());
        let request = format!("GET {prefix}{path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).await?;
        stream.flush().await?;
        let mut answer = Vec::new();
        match stream.take(ANSWER_BYTES_MAX).read_to_end(&mut answer).await {
            // Many servers end TLS without notice. The body's own length shows whether it is whole.
            Err(why) if why.kind() != ErrorKind::UnexpectedEof => Err(why.into()),
            _ => Ok(answer),
        }
    }
}

fn body(answer: &[u8]) -> Result<Vec<u8>, Error> {
    let mut headers = [httparse::EMPTY_HEADER; 96];
    let mut head = httparse::Response::new(&mut headers);
    let Ok(Complete(start)) = head.parse(answer) else { return Err(Error::Answer("not HTTP".into())) };
    if let Some(status) = head.code.filter(|status| *status != 200) {
        return Err(Error::Status(status));
    }
    let header = |name: &str| {
        let found = head.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        str::from_utf8(found.value).ok()
    };
    let rest = &answer[start..];
    let whole = match (header("transfer-encoding"), header("content-length")) {
        (Some(_), _) => join_chunks(rest),
        (None, Some(length)) => length.parse().ok().and_then(|length: usize| rest.get(..length)).map(Vec::from),
        (None, None) => Some(rest.into()),
    };
    whole.ok_or_else(|| Error::Answer("cut short".into()))
}

fn join_chunks(mut rest: &[u8]) -> Option<Vec<u8>> {
    let mut body = Vec::new();
    loop {
        let Ok(Complete((start, size))) = httparse::parse_chunk_size(rest) else { return None };
        if size == 0 {
            return Some(body);
        }
        let (chunk, after) = rest[start..].split_at_checked(size.try_into().ok()?)?;
        body.extend(chunk);
        rest = after.strip_prefix(b"\r\n")?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_is_read_in_each_framing() {
        for rest in [
            "Content-Length: 5\r\n\r\nhello",
            "Transfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n",
            "\r\nhello",
        ] {
            assert_eq!(body(format!("HTTP/1.1 200 OK\r\n{rest}").as_bytes()).unwrap(), b"hello");
        }
    }

    #[test]
    fn a_bad_answer_is_named() {
        assert!(matches!(body(b"HTTP/1.1 404 Not Found\r\n\r\n"), Err(Error::Status(404))));
        for answer in [
            "-ERR unknown command\r\n",
            "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhello",
            "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nffffffffffffffff\r\nhe",
        ] {
            assert!(matches!(body(answer.as_bytes()), Err(Error::Answer(_))), "{answer}");
        }
    }
}

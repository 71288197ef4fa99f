//! A slow network, made up.

use bytes::Bytes;
use std::io;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, DuplexStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

const PACKET_BYTES: usize = 1_500;
/// Past this the sender waits, as it would for a full TCP window.
const PACKETS_IN_FLIGHT_MAX: usize = 256;

/// Each packet, in each direction, takes `delay` and a random share of `jitter`. None overtakes another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lag {
    pub delay: Duration,
    pub jitter: Duration,
    pub seed: u64,
}

impl Lag {
    /// Carries bytes both ways, until both have ended.
    pub async fn between(self, one: impl AsyncRead + AsyncWrite, other: impl AsyncRead + AsyncWrite) {
        let ((from_one, to_one), (from_other, to_other)) = (tokio::io::split(one), tokio::io::split(other));
        let back = Self { seed: !self.seed, ..self };
        let _ = tokio::join!(self.carry(from_one, to_other), back.carry(from_other, to_one));
    }

    pub(crate) fn in_front_of(self, far: impl AsyncRead + AsyncWrite + Send + 'static) -> DuplexStream {
        let (ours, near) = tokio::io::duplex(4 * PACKET_BYTES);
        tokio::spawn(self.between(near, far));
        ours
    }

    async fn carry(self, mut from: impl AsyncRead + Unpin, mut to: impl AsyncWrite + Unpin) -> io::Result<()> {
        let (depart, mut in_flight) = mpsc::channel(PACKETS_IN_FLIGHT_MAX);
        let reading = async move {
            let mut random = fastrand::Rng::with_seed(self.seed);
            let mut packet = vec![0; PACKET_BYTES];
            while let Ok(length @ 1..) = from.read(&mut packet).await {
                let arrives = Instant::now() + self.delay + self.jitter.mul_f64(random.f64());
                let _ = depart.send((arrives, Bytes::copy_from_slice(&packet[..length]))).await;
            }
            Ok(())
        };
        let writing = async {
            while let Some((arrives, packet)) = in_flight.recv().await {
                sleep_until(arrives).await;
                to.write_all(&packet).await?;
            }
            to.shutdown().await
        };
        tokio::try_join!(reading, writing).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn bytes_come_late_by_varying_amounts_and_in_order() {
        let lag = Lag { delay: Duration::from_millis(100), jitter: Duration::from_millis(80), seed: 1 };
        let (far, mut server) = tokio::io::duplex(64);
        let mut client = lag.in_front_of(far);
        let began = Instant::now();
        tokio::spawn(async move {
            for n in 0..100 {
                sleep_until(began + Duration::from_millis(20) * n).await;
                server.write_u32(n).await.unwrap();
            }
        });
        let mut took = Vec::new();
        while let Ok(n) = client.read_u32().await {
            assert_eq!(n as usize, took.len());
            took.push(began.elapsed().as_millis() as u32 - 20 * n);
        }
        took.sort();
        assert_eq!(took.len(), 100);
        assert!((100..130).contains(&took[0]) && (170..=181).contains(&took[99]), "{took:?}");
    }
}

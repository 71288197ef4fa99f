//! Events for the game's back end, signed as Standard Webhooks. They wait in the records, so a crash loses none.

use crate::records::Records;
use crate::rules::{Event, Ms};
use crate::views::WebhookEvent;
use crate::wording::Wording;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::future::join_all;
use hmac::{Hmac, KeyInit, Mac};
use plaza_client::fetch;
use plaza_process::ticker;
use sha2::Sha256;
use std::rc::Rc;

const LOOK_EVERY_MS: i64 = 250;
const AT_ONCE: usize = 16;
const KEY_BYTES_MIN: usize = 24;

#[derive(Clone)]
pub struct Webhook {
    url: String,
    /// Each signs, so that a receiver can move from one to the next.
    keys: Vec<Hmac<Sha256>>,
}

impl Webhook {
    /// `keys` has commas between them. An error repeats neither, since both may be secret.
    pub fn new(url: &str, keys: &str) -> Result<Self, &'static str> {
        let request = fetch::client().post(url).build();
        if !request.is_ok_and(|request| ["http", "https"].contains(&request.url().scheme())) {
            return Err("--webhook-url must be an http:// or https:// URL");
        }
        let key = |text: &str| {
            let bytes = STANDARD.decode(text.trim().strip_prefix("whsec_")?).ok()?;
            Hmac::new_from_slice(&bytes).ok().filter(|_| bytes.len() >= KEY_BYTES_MIN)
        };
        let keys = keys.split(',').map(key).collect::<Option<_>>().ok_or(
            "PLAZA_WEBHOOK_KEY must be whsec_ and 24 bytes or more in base64; \
             `echo whsec_$(openssl rand -base64 32)` makes one",
        )?;
        Ok(Self { url: url.into(), keys })
    }

    /// Whichever gateway claims an event first delivers it.
    pub(crate) async fn deliver(self, records: Rc<Records>, wording: Wording) {
        let (mut ticks, mut was_failing) = (ticker(LOOK_EVERY_MS), false);
        loop {
            ticks.tick().await;
            while records.would_change(|draft| _ = draft.claim_events(1)) {
                let Ok(claimed) = records.commit_always(|draft| draft.claim_events(AT_ONCE)).await else { break };
                let tries = claimed.iter().map(|(id, event)| self.try_once(&records, &wording, id, event));
                let faults: Vec<_> = join_all(tries).await.into_iter().filter_map(Result::err).collect();
                if let Some(fault) = faults.first().filter(|_| !was_failing) {
                    tracing::warn!("the webhook failed: {fault}; its events will be tried again");
                }
                was_failing = !faults.is_empty();
            }
        }
    }

    async fn try_once(&self, records: &Rc<Records>, wording: &Wording, id: &str, event: &Event) -> Result<(), String> {
        let body = wording.event(&records.ledger(), id, event, records.now());
        let (outcome, result) = match body {
            Some(body) => match self.post(id, &body, records.now()).await {
                Ok(()) => ("delivered", Ok(())),
                Err(fault) => ("failed", Err(fault)),
            },
            None => ("dropped", Ok(())),
        };
        records.metrics.deliveries.with_label_values(&[outcome]).inc();
        let (id, is_done) = (id.to_string(), result.is_ok());
        // If this fails the claim runs out, and the event is sent again.
        _ = records.commit_always(move |draft| draft.settle_event(&id, is_done)).await;
        result
    }

    async fn post(&self, id: &str, event: &WebhookEvent, now: Ms) -> Result<(), String> {
        let (body, seconds) = (serde_json::to_string(event).expect("our own types always encode"), now / 1000);
        let request = fetch::client()
            .post(&self.url)
            .header("content-type", "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", seconds)
            .header("webhook-signature", self.signatures(id, seconds, &body));
        let status = fetch::send(request.body(body)).await.map_err(|error| error.to_string())?.status();
        if status.is_success() { Ok(()) } else { Err(format!("it answered {status}")) }
    }

    fn signatures(&self, id: &str, seconds: i64, body: &str) -> String {
        let signed = format!("{id}.{seconds}.{body}");
        let sign = |key: &Hmac<Sha256>| STANDARD.encode(key.clone().chain_update(&signed).finalize().into_bytes());
        self.keys.iter().map(|key| format!("v1,{}", sign(key))).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The example that the Standard Webhooks libraries test themselves with.
    #[test]
    fn each_key_signs_as_the_standard_says() {
        const KEY: &str = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";
        const SIGNATURE: &str = "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=";
        let webhook = Webhook::new("http://127.0.0.1/", &format!("{KEY}, {KEY}")).unwrap();
        let signatures = webhook.signatures("msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330, r#"{"test": 2432232314}"#);
        assert_eq!(signatures, format!("{SIGNATURE} {SIGNATURE}"));
    }
}

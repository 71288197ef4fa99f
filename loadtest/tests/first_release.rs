//! Rust that was written against the first release. It must go on compiling, and mean the same.

use plaza_loadtest::{Plan, Scenario, company};
use plaza_protocol::{FromClient, Goodbye, Hello, Private, ToClient, decode, encode};
use serde_json::{Value, json};

#[test]
fn each_message_is_built_as_it_was() {
    let text = || String::from("a");
    let messages = [
        FromClient::Hello(Box::new(Hello { guest: Some(Private(text())), ..Hello::default() })),
        FromClient::Move { x: 1, y: 2, run: false, early: true, epoch: None },
        FromClient::Face { facing: plaza_protocol::Facing::Up },
        FromClient::Say { line: plaza_protocol::LineId(1) },
        FromClient::Emote { emote: text() },
        FromClient::Show { card: text(), to: text() },
        FromClient::Dress { figure: text() },
        FromClient::Hide { ids: plaza_protocol::HideList(vec!["a".into()]) },
        FromClient::Report { id: Private(text()), reason: text() },
        FromClient::Ping { n: None },
    ];
    for message in messages {
        let bytes = encode(&message);
        assert_eq!(decode::<Value>(&bytes).unwrap()["t"], json!(message.name()));
        assert_eq!(FromClient::read(&bytes), Ok(message));
    }
    assert!(matches!(Goodbye::Full.message(), ToClient::Bye { reason: Goodbye::Full, retry: true, .. }));
}

#[test]
fn bots_are_given_their_key_as_they_were() {
    let mut plan = Plan::new(vec![], 1, Scenario::Walk);
    assert_eq!(plan.token_key.replace(Private("key".into())), None);
    let _never_started = company(String::new(), String::new(), 1, false, Some(String::from("key")));
}

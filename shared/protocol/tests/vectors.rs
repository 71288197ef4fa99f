//! The frozen samples in `vectors/messages.json`. A failure here means that clients in the field would break.

use plaza_protocol::{FromClient, Goodbye, Refusal, ToClient, TownEvent, decode, encode};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeSet;

#[derive(Deserialize)]
struct Samples {
    from_client: Vec<Sample>,
    to_client: Vec<Sample>,
}

#[derive(Deserialize)]
struct Sample {
    name: String,
    json: Value,
    hex: String,
}

impl Sample {
    fn bytes(&self) -> Vec<u8> {
        (0..self.hex.len()).step_by(2).map(|at| u8::from_str_radix(&self.hex[at..at + 2], 16).unwrap()).collect()
    }
}

fn samples() -> Samples {
    serde_json::from_str(include_str!("../vectors/messages.json")).unwrap()
}

fn values(samples: &[Sample], field: &str) -> BTreeSet<String> {
    samples.iter().filter_map(|sample| sample.json[field].as_str()).map(String::from).collect()
}

/// Each `t` in one of the generated TypeScript's unions, which another test keeps current with the Rust types.
fn tags(union: &str) -> BTreeSet<String> {
    let source = include_str!("../../../services/web/sdk/src/protocol.ts");
    let (_, body) = source.split_once(&format!("export type {union} =")).unwrap();
    let body = body.split("\nexport ").next().unwrap().replace('"', "");
    let word = |rest: &str| rest.chars().take_while(|c| c.is_ascii_lowercase() || *c == '_').collect();
    body.split(" t: ").skip(1).map(word).collect()
}

#[test]
fn each_samples_two_forms_agree() {
    let Samples { from_client, to_client } = samples();
    for sample in from_client.iter().chain(&to_client) {
        assert_eq!(decode::<Value>(&sample.bytes()).as_ref(), Some(&sample.json), "{}", sample.name);
    }
}

#[test]
fn the_server_reads_every_field_that_a_client_sends() {
    for sample in samples().from_client {
        let message = FromClient::read(&sample.bytes()).expect(&sample.name);
        let mut read = serde_json::to_value(&message).unwrap();
        read.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        assert_eq!(read, sample.json, "{}", sample.name);
        assert_eq!(message.name(), sample.json["t"]);
    }
}

#[test]
fn the_server_writes_each_message_byte_for_byte() {
    for sample in samples().to_client {
        let message: ToClient = serde_json::from_value(sample.json.clone()).expect(&sample.name);
        assert_eq!(encode(&message), sample.bytes(), "{}", sample.name);
        assert_eq!(decode(&sample.bytes()), Some(message), "{}", sample.name);
    }
}

#[test]
fn no_message_type_lacks_a_sample() {
    let Samples { from_client, to_client } = samples();
    assert_eq!(values(&from_client, "t"), tags("FromClient"));
    assert_eq!(values(&from_client, "t"), FromClient::NAMES.map(String::from).into());
    assert_eq!(values(&to_client, "t"), &tags("ToClient") | &tags("TownEvent"));
}

#[test]
fn every_reason_has_a_sample_under_the_name_that_metrics_use() {
    let samples: Vec<_> = samples().to_client.into_iter().map(|sample| sample.json).collect();
    for reason in Goodbye::ALL {
        let bye = serde_json::to_value(reason.message()).unwrap();
        assert!(samples.contains(&bye) && bye["reason"] == reason.name(), "{bye}");
    }
    for reason in Refusal::ALL {
        let refused = serde_json::to_value(ToClient::Refused { what: "say".into(), reason }).unwrap();
        assert!(samples.contains(&refused) && refused["reason"] == reason.name(), "{refused}");
    }
}

#[test]
fn a_townspersons_event_has_one_shape_as_a_message_and_in_a_list() {
    let events = tags("TownEvent");
    for sample in samples().to_client.iter().filter(|sample| events.contains(sample.json["t"].as_str().unwrap())) {
        assert_eq!(encode(&decode::<TownEvent>(&sample.bytes()).unwrap()), sample.bytes());
    }
}

//! What the server makes of a client's bytes: generous with other encoders' habits, and strict with rubbish.

use plaza_protocol::limits::{MESSAGE_BYTES_MAX, NESTING_MAX};
use plaza_protocol::{Epoch, FromClient, Hello, HideList, LineId, Private, Unreadable, encode};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn read(message: Value) -> Result<FromClient, Unreadable> {
    FromClient::read(&encode(&message))
}

/// Reads `message` with one more field, whose value is these very bytes.
fn read_with(message: Value, field: &str, value: &[u8]) -> Result<FromClient, Unreadable> {
    let mut bytes = [&encode(&message), &encode(&field), value].concat();
    bytes[0] += 1;
    FromClient::read(&bytes)
}

fn one_of_each() -> [Value; 10] {
    [
        json!({"t": "hello", "guest": "0123456789abcdef", "hidden": ["a"], "underage": true}),
        json!({"t": "move", "x": 1, "y": 2, "run": true, "epoch": 3}),
        json!({"t": "face", "facing": "up"}),
        json!({"t": "say", "line": 101}),
        json!({"t": "emote", "emote": "wave"}),
        json!({"t": "show", "card": "holo", "to": "moss"}),
        json!({"t": "dress", "figure": "body"}),
        json!({"t": "hide", "ids": ["a", "b"]}),
        json!({"t": "report", "id": "a", "reason": "pestering"}),
        json!({"t": "ping", "n": 7}),
    ]
}

#[test]
fn a_whole_number_is_taken_in_every_form() {
    let mut forms = vec![vec![7], [&[0xca], &7f32.to_be_bytes()[..]].concat(), encode(&7.0)];
    for (markers, width) in [([0xcc, 0xd0], 1), ([0xcd, 0xd1], 2), ([0xce, 0xd2], 4), ([0xcf, 0xd3], 8)] {
        forms.extend(markers.map(|marker| [&[marker], &7u64.to_be_bytes()[8 - width..]].concat()));
    }
    let step = |x, y, epoch| Ok(FromClient::Move { x, y, run: false, early: false, epoch });
    for seven in &forms {
        assert_eq!(read_with(json!({"t": "move", "y": 1}), "x", seven), step(7, 1, None));
        assert_eq!(read_with(json!({"t": "move", "x": 1}), "y", seven), step(1, 7, None));
        assert_eq!(read_with(json!({"t": "move", "x": 1, "y": 1}), "epoch", seven), step(1, 1, Some(Epoch(7))));
        assert_eq!(read_with(json!({"t": "say"}), "line", seven), Ok(FromClient::Say { line: LineId(7) }));
        assert_eq!(read_with(json!({"t": "ping"}), "n", seven), Ok(FromClient::Ping { n: Some(7) }));
    }
    assert_eq!(read(json!({"t": "ping", "n": 1.8e12})), Ok(FromClient::Ping { n: Some(1_800_000_000_000) }));
}

#[test]
fn a_number_that_is_not_whole_or_does_not_fit_is_malformed() {
    let floats = [0.5, f64::NAN, f64::INFINITY, 1e300].map(|n| encode(&n));
    let others = [json!(1i64 << 31), json!(u64::MAX), json!("7"), json!(true), json!(null), json!([7])];
    for x in floats.into_iter().chain(others.iter().map(encode)) {
        assert_eq!(read_with(json!({"t": "move", "y": 1}), "x", &x), Err(Unreadable::Malformed("move")), "{x:x?}");
    }
    assert_eq!(read(json!({"t": "say", "line": -1})), Err(Unreadable::Malformed("say")));
}

#[test]
fn nil_stands_for_any_optional_field() {
    let flags = ["underage", "communication_restricted", "multiplayer_restricted"];
    let fields = ["guest", "token", "zone", "room", "lang", "figure", "door", "returning", "hidden", "age"];
    for (bare, optional) in [
        (json!({"t": "hello"}), [&fields[..], &flags].concat()),
        (json!({"t": "move", "x": 1, "y": 2}), vec!["run", "early", "epoch"]),
        (json!({"t": "ping"}), vec!["n"]),
    ] {
        for field in optional {
            assert_eq!(read_with(bare.clone(), field, &[0xc0]), Ok(read(bare.clone()).unwrap()), "{field}");
        }
    }
}

#[test]
fn an_unknown_field_is_ignored_whatever_it_holds() {
    let (binary, timestamp, not_utf8) = (vec![0xc4, 1, 0], vec![0xd6, 0xff, 0, 0, 0, 1], vec![0xa1, 0xff]);
    let values = [encode(&json!({"t": [1, null, 0.5]})), encode(&u64::MAX), binary, timestamp, not_utf8];
    for message in one_of_each() {
        for value in &values {
            let plain = read(message.clone()).unwrap();
            assert_eq!(read_with(message.clone(), "weather", value), Ok(plain), "{message} with {value:x?}");
        }
    }
}

#[test]
fn a_parental_signal_that_cannot_be_read_is_never_taken_for_absent() {
    for (field, value) in [
        ("age", json!("adult")),
        ("age", json!(2)),
        ("underage", json!("true")),
        ("communication_restricted", json!(1)),
        ("multiplayer_restricted", json!([])),
    ] {
        assert_eq!(read(json!({"t": "hello", field: value})), Err(Unreadable::Malformed("hello")), "{field}");
    }
    let twice = read_with(json!({"t": "hello", "underage": true}), "underage", &encode(&false));
    assert_eq!(twice, Err(Unreadable::Malformed("hello")));
}

#[test]
fn only_a_map_named_by_a_string_is_a_message() {
    for rubbish in [json!(null), json!("ping"), json!(["ping"]), json!({}), json!({"t": 9}), json!({"t": null})] {
        assert_eq!(read(rubbish.clone()), Err(Unreadable::Rubbish), "{rubbish}");
    }
    assert_eq!(read_with(json!({"t": "ping"}), "t", &encode(&"hello")), Err(Unreadable::Rubbish));
}

#[test]
fn an_unknown_name_is_cut_short() {
    assert_eq!(read(json!({"t": "é".repeat(9_000)})), Err(Unreadable::Unknown("é".repeat(32))));
}

#[test]
fn a_message_cut_short_or_followed_by_more_is_rubbish() {
    for bytes in one_of_each().iter().map(encode) {
        for length in 0..bytes.len() {
            assert_eq!(FromClient::read(&bytes[..length]), Err(Unreadable::Rubbish));
        }
        assert_eq!(FromClient::read(&[&bytes[..], &[0xc0]].concat()), Err(Unreadable::Rubbish));
        assert_eq!(FromClient::read(&bytes.repeat(2)), Err(Unreadable::Rubbish));
    }
}

#[test]
fn nesting_stops_at_the_limit() {
    for level in [&[0x91][..], &[0x81, 0xa1, b'k']] {
        // The message's own map is the first level.
        let nested =
            |levels: usize| read_with(json!({"t": "ping"}), "x", &[level.repeat(levels - 1), vec![0]].concat());
        assert_eq!(nested(NESTING_MAX), Ok(FromClient::Ping { n: None }));
        assert_eq!(nested(NESTING_MAX + 1), Err(Unreadable::Rubbish));
        assert_eq!(nested(MESSAGE_BYTES_MAX), Err(Unreadable::Rubbish));
    }
}

#[test]
fn a_length_that_lies_is_rubbish() {
    // The 32-bit forms of binary, extension, string, array and map.
    for lie in [0xc6, 0xc9, 0xdb, 0xdd, 0xdf].map(|marker| [marker, 0xff, 0xff, 0xff, 0xff, 1]) {
        for field in ["t", "ids", "weather"] {
            assert_eq!(read_with(json!({"t": "hide"}), field, &lie.repeat(8)), Err(Unreadable::Rubbish));
        }
        assert_eq!(FromClient::read(&lie), Err(Unreadable::Rubbish));
    }
}

#[test]
fn what_is_private_does_not_print() {
    let (secret, hidden) = (Some(Private("sesame".into())), HideList(vec!["sesame".into()]));
    let hello = Hello { guest: secret.clone(), token: secret, hidden: Some(hidden.clone()), ..Hello::default() };
    let report = FromClient::Report { id: Private("sesame".into()), reason: "pestering".into() };
    assert!(!format!("{:?}", (hello, FromClient::Hide { ids: hidden }, report)).contains("sesame"));
}

fn any_value() -> impl Strategy<Value = Value> {
    let words = prop::sample::select(&["up", "16_plus", "", "0123456789abcdef"][..]);
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (-3..300).prop_map(Value::from),
        any::<u64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        words.prop_map(Value::from),
    ];
    leaf.prop_recursive(10, 24, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            inner.prop_map(|v| json!({"t": v}))
        ]
    })
}

/// Reading never panics, and what it accepts means the same when written and read again.
fn check(bytes: &[u8]) {
    if let Ok(message) = FromClient::read(bytes) {
        assert_eq!(FromClient::read(&encode(&message)), Ok(message));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_are_read_or_refused(fields in 0..4u8, rest in prop::collection::vec(any::<u8>(), 0..64)) {
        check(&[vec![0x80 + fields], rest].concat());
    }

    #[test]
    fn a_damaged_message_is_read_or_refused(which in 0..10usize, damage in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        let mut bytes = encode(&one_of_each()[which]);
        let length = bytes.len();
        damage.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
        check(&bytes);
    }

    #[test]
    fn any_value_in_any_field_is_read_or_refused(which in 0..10usize, field: usize, value in any_value()) {
        let mut message = one_of_each()[which].clone();
        let fields = message.as_object_mut().unwrap();
        let field = field % fields.len();
        *fields.values_mut().nth(field).unwrap() = value;
        check(&encode(&message));
    }
}

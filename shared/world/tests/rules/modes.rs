//! The mode table.

use plaza_protocol::{Age, Goodbye, Signals};
use plaza_world::Mode;
use serde_json::Value;

/// The table's columns: may come in, lines and cards, walk recorded.
type Row = [bool; 3];

fn every_case() -> Vec<Signals> {
    let ages = [None, Some(Age::Under13), Some(Age::From13To15), Some(Age::From16)];
    let flag = |case: usize| [None, Some(false), Some(true)][case % 3];
    let signals = |case: usize| Signals {
        age: ages[case / 27],
        underage: flag(case / 9),
        communication_restricted: flag(case / 3),
        multiplayer_restricted: flag(case),
    };
    (0..4 * 27).map(signals).collect()
}

fn rows(signals: Signals) -> impl Iterator<Item = Row> {
    let table = [
        (signals.age == Some(Age::Under13), [false, false, false]),
        (signals.multiplayer_restricted == Some(true), [false, false, false]),
        (signals.underage == Some(true), [true, false, false]),
        (signals.communication_restricted == Some(true), [true, false, true]),
        (signals.age == Some(Age::From13To15), [true, true, false]),
    ];
    table.into_iter().filter_map(|(applies, row)| applies.then_some(row))
}

fn assert_strictest(sources: &[Signals]) {
    let strictest: Row = std::array::from_fn(|column| sources.iter().flat_map(|it| rows(*it)).all(|row| row[column]));
    assert_eq!(Mode::of(sources).map_or([false; 3], |mode| [true, mode.chat, mode.recorded]), strictest, "{sources:?}");
}

#[test]
fn s1_the_strictest_row_wins_for_every_band_and_flag() {
    every_case().into_iter().for_each(|signals| assert_strictest(&[signals]));
}

#[test]
fn s1_a_hello_can_tighten_a_token_and_never_loosen_it() {
    for token in every_case() {
        every_case().into_iter().for_each(|hello| assert_strictest(&[hello, token]));
    }
}

#[test]
fn s1_whoever_is_kept_out_is_told_why() {
    let restricted = Signals { multiplayer_restricted: Some(true), ..Signals::default() };
    assert_eq!(Mode::of(&[restricted]), Err(Goodbye::MultiplayerRestricted));
    assert_eq!(Mode::of(&[Signals { age: Some(Age::Under13), ..restricted }]), Err(Goodbye::UnderAge));
}

#[test]
fn s1_the_server_follows_the_vectors_that_its_clients_do() {
    let vectors: Value = serde_json::from_str(include_str!("../../../protocol/vectors/modes.json")).unwrap();
    let rows = vectors["modes"].as_array().unwrap();
    assert_eq!(rows.len(), 32);
    for row in rows {
        let mode = &row["mode"];
        let expected = match mode["plaza"].as_str() {
            Some("none") => Err(Goodbye::UnderAge),
            Some("quiet") => Err(Goodbye::MultiplayerRestricted),
            _ => Ok(Mode { chat: mode["chat"] == true, recorded: mode["recorded"] == true }),
        };
        assert_eq!(Mode::of(&[serde_json::from_value(row["signals"].clone()).unwrap()]), expected, "{row}");
    }
}

//! Reading keys, and keeping them apart.

use plaza_world::echoes::EchoKeys;
use plaza_world::{Key, KeyRing, KeyTooShort};

fn key(letter: &str) -> Key {
    letter.repeat(32).parse().unwrap()
}

#[test]
fn a_key_needs_32_characters_besides_the_space_around_it() {
    assert_eq!(format!(" {}\n", "k".repeat(31)).parse::<Key>().err(), Some(KeyTooShort));
    assert_eq!(format!(" {}\r\n", "k".repeat(32)).parse::<Key>().unwrap().reveal(), key("k").reveal());
}

#[test]
fn a_ring_signs_with_its_first_key_and_holds_no_short_one() {
    let (new, old) = ("n".repeat(32), "o".repeat(32));
    let ring: KeyRing = format!("{new}, {old}").parse().unwrap();
    assert_eq!((ring.signing().reveal(), ring.all()[1].reveal()), (new.as_bytes(), old.as_bytes()));
    for ring in [String::new(), format!("{new},"), format!("{new},short")] {
        assert_eq!(ring.parse::<KeyRing>().err(), Some(KeyTooShort));
    }
}

#[test]
fn a_signature_holds_only_whole_and_for_its_own_purpose() {
    let signature = key("k").derive("id").sign(&[b"text"]);
    assert!(key("k").derive("id").verifies(&[b"text"], &signature));
    assert!(!key("k").derive("handle").verifies(&[b"text"], &signature));
    assert!(!key("k").derive("id").verifies(&[b"text"], &signature[..31]));
    assert!(!key("k").derive("id").verifies(&[b"text"], &[]));
}

#[test]
fn a_key_prints_nothing_of_itself() {
    let printed = |key: Key| format!("{:?}", (EchoKeys::new(&key), KeyRing::from(key)));
    assert_eq!(printed(key("a")), printed(key("b")));
}

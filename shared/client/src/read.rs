//! The server's messages from bytes.

use plaza_protocol::{Seat, Step, ToClient, decode};
use rmp::decode::{read_array_len, read_bool, read_int};

/// `None` for a message that this release doesn't know, which a client ignores.
pub fn read(bytes: &[u8]) -> Option<ToClient> {
    moved(bytes).or_else(|| decode(bytes))
}

/// Nearly all traffic is `moved` in this one layout. Serde would copy it into a tree before looking at its `t`.
fn moved(bytes: &[u8]) -> Option<ToClient> {
    let rest = &mut bytes.strip_prefix(b"\x83\xa1t\xa5moved\xa5clock")?;
    let clock = rmp_serde::from_read(&mut *rest).ok()?;
    let rest = &mut rest.strip_prefix(b"\xa5moves")?;
    let count = read_array_len(rest).ok()? as usize;
    let mut moves = Vec::with_capacity(count.min(rest.len()));
    for _ in 0..count {
        *rest = rest.strip_prefix(b"\x95")?;
        let (seat, x, y) = (read_int(rest).ok()?, read_int(rest).ok()?, read_int(rest).ok()?);
        moves.push(Step(Seat(seat), x, y, read_bool(rest).ok()?, read_int(rest).ok()?));
    }
    rest.is_empty().then_some(ToClient::Moved { clock, moves })
}

#[cfg(test)]
mod tests {
    use super::*;
    use plaza_protocol::{ServerMs, encode};
    use proptest::prelude::*;

    fn any_moved() -> impl Strategy<Value = ToClient> {
        let step = (any::<u8>(), -200..70_000, any::<i32>(), any::<bool>(), -3_000..3_000i64);
        let step = step.prop_map(|(seat, x, y, run, offset)| Step(Seat(seat), x, y, run, offset));
        (0..1i64 << 42, prop::collection::vec(step, 0..40))
            .prop_map(|(clock, moves)| ToClient::Moved { clock: ServerMs(clock), moves })
    }

    proptest! {
        #[test]
        fn the_fast_path_reads_what_the_server_writes(message in any_moved()) {
            prop_assert_eq!(moved(&encode(&message)), Some(message));
        }

        #[test]
        fn the_fast_path_agrees_with_serde_on_damaged_bytes(message in any_moved(), place: usize, byte: u8) {
            let mut bytes = encode(&message);
            let place = place % bytes.len();
            bytes[place] = byte;
            prop_assert_eq!(read(&bytes), decode(&bytes));
        }
    }

    #[test]
    fn a_new_field_or_message_does_no_harm() {
        let longer = serde_json::json!({"t": "moved", "clock": 7, "moves": [], "weather": "rain"});
        assert_eq!(read(&encode(&longer)), Some(ToClient::Moved { clock: ServerMs(7), moves: vec![] }));
        assert_eq!(read(&encode(&serde_json::json!({"t": "weather"}))), None);
    }
}

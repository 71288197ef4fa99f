//! Both ends of a link on real sockets, with a relay between them that has no key.

use plaza_cluster::handshake::{Mismatch, Preamble, Role, Terms};
use plaza_link::{LinkError, Pipe};
use plaza_world::{GatewayId, Key};
use std::cell::RefCell;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};

const GATEWAY: Role = Role::Gateway(GatewayId(7));
const OLD: &str = "an-old-link-key-for-this-test-0123456789";
const NEW: &str = "a-new-link-key-for-this-test-0123456789";
const TOWN: &str = "the-version-of-the-town";
/// The preamble, and a message of Noise's handshake.
const OPENING_BYTES: usize = 8 + 48;
/// A length and two tags.
const RECORD_OVERHEAD: usize = 2 + 2 * 16;

fn terms(keys: &str) -> Terms {
    Terms { keys: keys.parse().unwrap(), secret: Key::from_bytes([1; 32]), town: TOWN.into(), seed: 1 }
}

async fn sockets() -> (TcpStream, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let near = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    (near, listener.accept().await.unwrap().0)
}

async fn shake(stream: TcpStream, terms: &Terms, role: Role) -> Result<Role, LinkError> {
    Ok(Pipe::tcp(stream)?.shake_hands::<(), ()>(terms, role).await?.0)
}

/// What became of one end.
#[derive(Debug)]
struct End {
    heard: Vec<String>,
    outcome: Result<(), LinkError>,
}

/// Sends each batch once the one before has come back, and hangs up after the last.
async fn gateway(stream: TcpStream, batches: &[Vec<String>]) -> End {
    let mut heard = Vec::new();
    let talking = async {
        let (_, link, sender) = Pipe::tcp(stream)?.shake_hands(&terms(NEW), GATEWAY).await?;
        let (mut sender, mut batches, mut sent) = (Some(sender), batches.iter(), 0);
        let mut hear = |messages: Vec<String>| {
            heard.extend(messages);
            if heard.len() >= sent {
                let Some(batch) = batches.next() else { return sender = None };
                sent += batch.len();
                batch.iter().for_each(|message| sender.as_ref().unwrap().send(message.clone()));
            }
        };
        hear(Vec::new());
        link.run(hear).await
    };
    End { outcome: talking.await, heard }
}

/// Sends back whatever it hears.
async fn node(stream: TcpStream) -> End {
    let mut heard = Vec::new();
    let talking = async {
        let (_, link, sender) = Pipe::tcp(stream)?.shake_hands(&terms(NEW), Role::Node).await?;
        link.run(|messages: Vec<String>| {
            messages.iter().for_each(|message| sender.send(message.clone()));
            heard.extend(messages);
        })
        .await
    };
    End { outcome: talking.await, heard }
}

/// Gets all that the sender has sent so far, and gives all that the receiver should have had by now.
type Edit<'a> = &'a dyn Fn(&[u8]) -> Vec<u8>;
const UNCHANGED: Edit = &|sent| sent.into();

async fn pump(mut from: ReadHalf<'_>, mut to: WriteHalf<'_>, edit: Edit<'_>) -> Vec<u8> {
    let (mut sent, mut passed) = (Vec::new(), 0);
    while from.read_buf(&mut sent).await.is_ok_and(|count| count > 0) {
        let edited = edit(&sent);
        _ = to.write_all(&edited[passed..]).await;
        passed = edited.len();
    }
    _ = to.shutdown().await;
    sent
}

struct Talk {
    gateway: End,
    node: End,
    /// What the gateway sent, and what the node sent.
    up: Vec<u8>,
    down: Vec<u8>,
}

async fn talk(batches: &[Vec<String>], edit_up: Edit<'_>, edit_down: Edit<'_>) -> Talk {
    let ((near, mut relay_near), (mut relay_far, far)) = (sockets().await, sockets().await);
    [&relay_near, &relay_far].iter().for_each(|socket| socket.set_nodelay(true).unwrap());
    let ((from_gateway, to_gateway), (from_node, to_node)) = (relay_near.split(), relay_far.split());
    let (up, down) = (pump(from_gateway, to_node, edit_up), pump(from_node, to_gateway, edit_down));
    let (gateway, node, up, down) = tokio::join!(gateway(near, batches), node(far), up, down);
    Talk { gateway, node, up, down }
}

/// Three batches, whose records are all `RECORD_BYTES` long.
fn script() -> Vec<Vec<String>> {
    ["amber", "birch", "cedar"].map(|word| vec![word.into()]).into()
}
const RECORD_BYTES: usize = RECORD_OVERHEAD + 4 + 6;

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[tokio::test]
async fn a_relay_reads_nothing_and_never_sees_the_same_bytes_twice() {
    let script = [script(), script()].concat();
    let (first, second) = (talk(&script, UNCHANGED, UNCHANGED).await, talk(&script, UNCHANGED, UNCHANGED).await);
    assert_eq!((&first.gateway.heard, &first.node.heard), (&script.concat(), &script.concat()));
    let seen = [first.up, first.down, second.up, second.down].map(|bytes| bytes[8..].to_vec()).concat();
    for text in script.concat().iter().map(String::as_str).chain([TOWN, NEW, "Gateway"]) {
        assert!(!contains(&seen, text.as_bytes()), "{text} is readable");
    }
    let distinct: std::collections::HashSet<_> = seen.windows(8).collect();
    assert_eq!(distinct.len(), seen.len() - 7);
}

#[tokio::test]
async fn a_batch_is_one_record_and_a_long_message_is_several() {
    let few = talk(&[vec!["a".into()]], UNCHANGED, UNCHANGED).await;
    let many = talk(&[vec!["a".into(); 1001]], UNCHANGED, UNCHANGED).await;
    assert_eq!(many.up.len() - few.up.len(), 1000 * (4 + 2), "frames add nothing but their own bytes");

    // Around the size of one record, and far beyond.
    let long: Vec<_> = (65_510..65_515).chain([1 << 20]).map(|length| vec!["x".repeat(length)]).collect();
    assert!(talk(&long, UNCHANGED, UNCHANGED).await.gateway.heard == long.concat());
}

#[tokio::test]
async fn a_bit_flipped_in_any_byte_either_way_ends_the_link() {
    let (script, whole) = (&script()[..1], talk(&script()[..1], UNCHANGED, UNCHANGED).await);
    for (is_up, length) in [(true, whole.up.len()), (false, whole.down.len())] {
        for at in 0..length {
            let flip = |sent: &[u8]| {
                let mut sent = sent.to_vec();
                sent.get_mut(at).into_iter().for_each(|byte| *byte ^= 1 << (at % 8));
                sent
            };
            let receiver = match is_up {
                true => talk(script, &flip, UNCHANGED).await.node,
                false => talk(script, UNCHANGED, &flip).await.gateway,
            };
            assert!(receiver.heard.is_empty() && receiver.outcome.is_err(), "byte {at}: {receiver:?}");
            assert!(at < OPENING_BYTES || matches!(receiver.outcome, Err(LinkError::Tampered)), "{at}: {receiver:?}");
        }
    }
}

#[tokio::test]
async fn a_record_that_is_repeated_moved_or_sent_back_ends_the_link() {
    let first = talk(&script(), UNCHANGED, UNCHANGED).await.down.len() - 3 * RECORD_BYTES;
    let (second, third) = (first + RECORD_BYTES, first + 2 * RECORD_BYTES);
    let in_place_of_second = |other: Edit, sent: &[u8]| match sent.len() < third {
        true => sent[..sent.len().min(second)].to_vec(),
        false => [&sent[..second], &other(sent)[..]].concat(),
    };
    let up = RefCell::new(Vec::new());
    let recording = |sent: &[u8]| {
        up.replace(sent.to_vec());
        sent.to_vec()
    };
    let others: [Edit; 3] = [
        &|sent| sent[first..second].to_vec(),
        &|sent| [&sent[second + 18..third], &sent[second..second + 18]].concat(),
        &|_| up.borrow().last_chunk::<RECORD_BYTES>().unwrap().to_vec(),
    ];
    for other in others {
        let gateway = talk(&script(), &recording, &|sent| in_place_of_second(other, sent)).await.gateway;
        assert!(matches!(gateway.outcome, Err(LinkError::Tampered)), "{gateway:?}");
        assert_eq!(gateway.heard, ["amber"]);
    }
}

#[tokio::test]
async fn whole_records_that_are_swapped_or_dropped_end_the_link() {
    const FULL: usize = u16::MAX as usize + 18;
    let first = talk(&[], UNCHANGED, UNCHANGED).await.up.len();
    let script = [vec!["x".repeat(3 * FULL)]];
    for order in [[1, 0], [0, 2]] {
        let edit = |sent: &[u8]| match sent.get(first..first + 3 * FULL) {
            Some(records) => [&sent[..first], &order.map(|n| &records[n * FULL..][..FULL]).concat()[..]].concat(),
            None => sent[..sent.len().min(first)].to_vec(),
        };
        let node = talk(&script, &edit, UNCHANGED).await.node;
        assert!(node.heard.is_empty() && matches!(node.outcome, Err(LinkError::Tampered)), "{:?}", node.outcome);
    }
}

#[tokio::test]
async fn a_link_that_is_cut_short_gives_no_part_of_a_message() {
    let whole = talk(&script(), UNCHANGED, UNCHANGED).await.down.len();
    for missing in [1, 16, 17, RECORD_BYTES - 18, RECORD_BYTES - 1] {
        let (near, mut relay_near) = sockets().await;
        let (mut relay_far, far) = sockets().await;
        let ((from_gateway, mut to_gateway), (from_node, to_node)) = (relay_near.split(), relay_far.split());
        let cut = async {
            tokio::io::copy(&mut from_node.take((whole - missing) as u64), &mut to_gateway).await.unwrap();
            to_gateway.shutdown().await.unwrap();
        };
        let script = script();
        let (gateway, ..) =
            tokio::join!(gateway(near, &script), node(far), pump(from_gateway, to_node, UNCHANGED), cut);
        assert!(matches!(gateway.outcome, Err(LinkError::Closed)), "{gateway:?}");
        assert_eq!(gateway.heard, ["amber", "birch"]);
    }
}

#[tokio::test]
async fn a_recording_of_either_end_opens_no_link() {
    let recorded = talk(&script(), UNCHANGED, UNCHANGED).await;
    for (recording, role) in [(recorded.up, Role::Node), (recorded.down, GATEWAY)] {
        let (mut player, victim) = sockets().await;
        player.write_all(&recording).await.unwrap();
        assert!(matches!(shake(victim, &terms(NEW), role).await, Err(LinkError::Tampered)));
    }
}

#[tokio::test]
async fn a_relay_cannot_change_the_versions_on_offer() {
    let widen = |sent: &[u8]| [&Preamble::speaking(1..=9).0, sent.get(8..).unwrap_or_default()].concat();
    for Talk { gateway, node, .. } in [talk(&[], &widen, UNCHANGED).await, talk(&[], UNCHANGED, &widen).await] {
        assert!([gateway, node].iter().all(|end| matches!(end.outcome, Err(LinkError::Mismatch(_)))));
    }
}

#[tokio::test]
async fn neighbouring_steps_of_a_rotation_link_and_others_are_told_why_not() {
    let steps = [OLD.into(), format!("{OLD},{NEW}"), format!("{NEW},{OLD}"), NEW.into()].map(|keys| terms(&keys));
    let meet = async |gateway: usize, node: usize| {
        let (near, far) = sockets().await;
        tokio::join!(shake(near, &steps[gateway], GATEWAY), shake(far, &steps[node], Role::Node))
    };
    for (gateway, node) in (0..3).flat_map(|step| [(step, step + 1), (step + 1, step)]) {
        assert!(matches!(meet(gateway, node).await, (Ok(Role::Node), Ok(GATEWAY))), "{gateway} to {node}");
    }
    for (gateway, node) in [(0, 3), (3, 0)] {
        let ends = <[_; 2]>::from(meet(gateway, node).await);
        assert!(ends.iter().all(|end| matches!(end, Err(LinkError::Mismatch(Mismatch::Key)))), "{ends:?}");
    }
}

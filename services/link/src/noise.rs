//! Agrees a version and fresh keys, from the link key alone.
//!
//! Both ends send their preamble, which Noise then authenticates as its prologue. The gateway sends Noise's first
//! message, and the node answers. Both messages have a fixed size, so a stranger can make a process hold nothing.

use crate::LinkError;
use crate::records::{self, Decryptor, Encryptor, TAG_BYTES};
use plaza_cluster::handshake::{Mismatch, Preamble, Role, agree};
use plaza_world::{Key, KeyRing};
use snow::{Builder, HandshakeState};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// Each link has keys of its own, so a link key that leaks later opens no recording.
const PROTOCOL: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
/// An ephemeral public key, and the tag of an empty payload.
type Message = [u8; 32 + TAG_BYTES];
/// The answer of a node that lacks the gateway's key. It is there so that the gateway's log can say why.
const REFUSAL: Message = [0; _];

pub(crate) async fn shake_hands(
    stream: &mut TcpStream,
    keys: &KeyRing,
    role: Role,
) -> Result<(Decryptor, Encryptor), LinkError> {
    stream.write_all(&Preamble::OURS.0).await?;
    let theirs = Preamble(read(stream).await?);
    let version = agree(theirs.versions().ok_or(LinkError::Unreadable)?)?;
    let state = match role {
        Role::Gateway(_) => initiate(stream, start(keys.signing(), version, role, theirs)).await?,
        Role::Node => respond(stream, keys.all().iter().map(|key| start(key, version, role, theirs))).await?,
    };
    Ok(records::split(state.into_stateless_transport_mode().expect("both messages have passed")))
}

fn start(key: &Key, version: u8, role: Role, theirs: Preamble) -> HandshakeState {
    let shared = key.derive("noise").sign(&[&[version]]);
    let builder = || Builder::new(PROTOCOL.parse()?).psk(0, &shared);
    let build = || match role {
        Role::Gateway(_) => builder()?.prologue(&[Preamble::OURS.0, theirs.0].concat())?.build_initiator(),
        Role::Node => builder()?.prologue(&[theirs.0, Preamble::OURS.0].concat())?.build_responder(),
    };
    build().expect("the protocol's algorithms are compiled in")
}

async fn initiate(stream: &mut TcpStream, mut state: HandshakeState) -> Result<HandshakeState, LinkError> {
    write(stream, &mut state).await?;
    let answer: Message = read(stream).await?;
    if answer == REFUSAL {
        return Err(Mismatch::Key.into());
    }
    state.read_message(&answer, &mut []).map_err(|_| LinkError::Tampered)?;
    Ok(state)
}

/// `candidates` has a state for each key in the list.
async fn respond(
    stream: &mut TcpStream,
    candidates: impl Iterator<Item = HandshakeState>,
) -> Result<HandshakeState, LinkError> {
    let first: Message = read(stream).await?;
    for mut state in candidates {
        if state.read_message(&first, &mut []).is_ok() {
            write(stream, &mut state).await?;
            return Ok(state);
        }
    }
    _ = stream.write_all(&REFUSAL).await;
    Err(Mismatch::Key.into())
}

async fn write(stream: &mut TcpStream, state: &mut HandshakeState) -> Result<(), LinkError> {
    let mut message: Message = [0; _];
    // With a buffer of the right size, only the other end's public key can be at fault.
    state.write_message(&[], &mut message).map_err(|_| LinkError::Unreadable)?;
    Ok(stream.write_all(&message).await?)
}

async fn read<const N: usize>(stream: &mut TcpStream) -> Result<[u8; N], LinkError> {
    let mut bytes = [0; N];
    match stream.read_exact(&mut bytes).await {
        Ok(_) => Ok(bytes),
        Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => Err(LinkError::Closed),
        Err(error) => Err(error.into()),
    }
}

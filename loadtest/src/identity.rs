//! Who a bot says it is, and what it wears.

use crate::Plan;
use fastrand::Rng;
use plaza_identity::Login;
use plaza_protocol::{Age, Hello, Private, Signals, Slot};

/// `plaza serve --bots` may run for a long time, and a bot keeps its token over reconnects.
const TOKEN_SECS: i64 = 365 * 24 * 3_600;

/// Someone new. The seed plays no part, or two runs at once would replace each other's bots.
pub fn newcomer(plan: &Plan) -> Hello {
    let random = || getrandom::u64().expect("the system has random numbers");
    let name = format!("bot-{:016x}{:016x}", random(), random());
    // The server may require an age.
    let signals = Signals { age: Some(Age::From16), ..Signals::default() };
    let Some(Private(keys)) = &plan.token_key else {
        return Hello { guest: Some(Private(name)), signals, ..Hello::default() };
    };
    let exp = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64 + TOKEN_SECS;
    let login =
        Login { sub: &name, exp, iss: plan.token_issuer.as_deref(), aud: plan.token_audience.as_deref(), signals };
    // No server has a key too short to parse, so the bot is refused as with any other wrong key.
    let token = keys.parse().map(|keys| login.sign(&keys)).unwrap_or_default();
    Hello { token: Some(Private(token)), ..Hello::default() }
}

pub fn figure(slots: &[Slot], random: &mut Rng) -> String {
    let layers = slots.iter().filter_map(|slot| {
        let name = random.choice(&slot.names).filter(|_| !slot.optional || random.bool())?;
        Some(random.choice(&slot.dyes).map_or_else(|| name.clone(), |dye| format!("{name}.{dye}")))
    });
    layers.collect::<Vec<_>>().join("+")
}

#[test]
fn a_token_is_signed_with_the_first_key() {
    use plaza_identity::{Authenticator, Policy};
    let [new, old] = ["new", "old"].map(|word| word.repeat(11));
    let token_key = Some(Private(format!("{new}, {old}")));
    let hello = newcomer(&Plan { token_key, ..Plan::new(vec![], 1, crate::Scenario::Walk) });
    let is_admitted = |key: &str| {
        let policy = Policy { shared_keys: key.parse().ok(), ..Policy::default() };
        Authenticator::new(&key.parse().unwrap(), policy).admit(&hello, plaza_protocol::ServerMs(0)).is_ok()
    };
    assert!(is_admitted(&new) && !is_admitted(&old));
}

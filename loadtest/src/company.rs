//! Bots that keep people company: they go wherever the people are.

use crate::bot::{Bot, Order, Setting};
use crate::crowd::ask;
use crate::mind::Mind;
use crate::{Plan, Scenario};
use plaza_client::Endpoint;
use plaza_protocol::Private;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, sleep};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// The server's head counts lag, so a bot that has just left could pass for a person.
const LOOKS_REMEMBERED: usize = 4;
/// Bots stop coming at this head count, which leaves seats for friends.
const HEADS_MAX: usize = 32;
const ARRIVALS_PER_SECOND: f64 = 50.0;

#[derive(Deserialize)]
struct Status {
    rooms: Vec<Room>,
}

#[derive(Deserialize)]
struct Room {
    name: String,
    collectors: usize,
}

/// Keeps `bots` collectors strolling at `url`, for ever. They start in the first zone, and learn from the
/// `/status` at `admin_url` which rooms have people in them.
pub async fn company(url: String, admin_url: String, bots: usize, leave_echoes: bool, token_key: Option<String>) {
    let usual = Plan::new(vec![url], 0, Scenario::Mix);
    company_by(Plan { collectors: bots, leave_echoes, token_key: token_key.map(Private), ..usual }, admin_url).await;
}

/// As [`company`], with the rest of a plan's settings. Its zones and screens are not used.
pub async fn company_by(plan: Plan, admin_url: String) {
    let plan = Plan { zones: Vec::new(), screens: 0, ..plan };
    let setting = loop {
        match Setting::survey(plan.clone()).await {
            Ok(setting) => break Arc::new(setting),
            Err(_) => sleep(LOOK_EVERY).await,
        }
    };
    let (tally, mut orders) = (Arc::default(), Vec::new());
    for number in 0..plan.collectors {
        let arrives = Instant::now() + Duration::from_secs_f64(number as f64 / ARRIVALS_PER_SECOND);
        let bot = Bot::new(setting.clone(), Arc::clone(&tally), number, Mind::sociable(), arrives).spawn();
        let _ = bot.send(Order::Go).await;
        orders.push(bot);
    }

    let (admin, mut looks) = (admin_url.parse::<Endpoint>().ok(), Vec::new());
    loop {
        sleep(LOOK_EVERY).await;
        let Some(status) = status(admin.as_ref()).await else { continue };
        let sightings = ask(&orders, Order::Report).await;
        let places: Vec<_> = sightings.into_iter().map(|sighting| sighting.map(|it| it.room)).collect();
        let others = |room: Room| (room.collectors.saturating_sub(bots_in(&places, &room.name)), room.name);
        looks.insert(0, status.rooms.into_iter().map(others).map(|(heads, name)| (name, heads)).collect());
        looks.truncate(LOOKS_REMEMBERED);
        if let Some((bot, room)) = next_move(&people(&looks), &places) {
            let _ = orders[bot].send(Order::MoveTo { room }).await;
        }
    }
}

async fn status(admin: Option<&Endpoint>) -> Option<Status> {
    serde_json::from_slice(&admin?.get("/status").await.ok()?).ok()
}

/// The rooms that had someone besides bots at every look, and the fewest that they had.
fn people(looks: &[BTreeMap<String, usize>]) -> BTreeMap<String, usize> {
    let fewest = |name: &String| looks.iter().map(|look| look.get(name).copied().unwrap_or(0)).min().unwrap_or(0);
    looks[0].keys().map(|name| (name.clone(), fewest(name))).filter(|(_, heads)| *heads > 0).collect()
}

fn bots_in(places: &[Option<String>], room: &str) -> usize {
    places.iter().flatten().filter(|place| *place == room).count()
}

/// One bot to send to the people who have the fewest: a bot with nobody, or else one whom others can spare.
fn next_move(people: &BTreeMap<String, usize>, places: &[Option<String>]) -> Option<(usize, String)> {
    let wanting = people.iter().map(|(room, heads)| (bots_in(places, room), room, heads));
    let (fewest, to, _) = wanting.filter(|(bots, _, heads)| bots + *heads < HEADS_MAX).min()?;
    let spare = |room: &String| if people.contains_key(room) { bots_in(places, room) } else { usize::MAX };
    let rooms: BTreeMap<_, _> =
        places.iter().enumerate().filter_map(|(bot, room)| Some((room.as_ref()?, bot))).collect();
    let (most, bot) = rooms.into_iter().map(|(room, bot)| (spare(room), bot)).max()?;
    // A margin, or bots that step indoors for a moment would keep the others moving house.
    (most > fewest + 2 || fewest == 0 && most > 1).then(|| (bot, to.clone()))
}

#[test]
fn bots_share_themselves_out_among_people_and_leave_seats_free() {
    let settle = |bots: usize, people: &[(&str, usize)]| {
        let people = people.iter().map(|(room, heads)| (room.to_string(), *heads)).collect();
        let mut places = vec![Some("first".to_string()); bots];
        while let Some((bot, room)) = next_move(&people, &places) {
            places[bot] = Some(room);
        }
        ["first", "a", "b"].map(|room| bots_in(&places, room))
    };
    assert_eq!(settle(6, &[]), [6, 0, 0]);
    assert_eq!(settle(6, &[("a", 1)]), [0, 6, 0]);
    assert_eq!(settle(6, &[("a", 1), ("b", 1)]), [0, 3, 3]);
    assert_eq!(settle(2, &[("first", 1), ("a", 1)]), [1, 1, 0]);
    assert_eq!(settle(40, &[("a", 2)]), [10, 30, 0]);
}

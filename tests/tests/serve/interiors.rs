//! The built-in town's hall, to clients that can follow indoors and to those that can't.

use crate::visitor::{Visitor, guest, refused};
use crate::{each, get_json, serve};
use serde_json::{Value, json};

const WINTER_EVENING: [&str; 4] = ["--start-at", "2027-01-13T21:00:00Z", "--zones", "UTC"];

#[tokio::test]
async fn only_a_client_that_can_follow_goes_in_or_hears_of_it() {
    let server = serve(&[]).await;
    let mut old = Visitor::arrive(&server, guest(json!({"door": "hall"}))).await;
    let mut new = Visitor::arrive(&server, guest(json!({"door": "hall", "can": ["teleport", "maps"]}))).await;
    let enter = |door| json!({"t": "enter", "door": door});
    assert_eq!(old.ask(enter("hall"), "refused").await, refused("enter", "not_allowed"));
    assert_eq!(new.ask(enter("home_moss"), "refused").await, refused("enter", "unknown"));

    let entered = new.ask(enter("hall"), "entered").await;
    assert_eq!(
        (&entered["seat"], &entered["map"], &entered["epoch"]),
        (&new.welcome["seat"], &json!("hall"), &json!(1))
    );
    new.ask(json!({"t": "move", "x": entered["x"], "y": entered["y"].as_i64().unwrap() - 1}), "moved").await;
    new.wave().await;
    assert!(["joined emoted", "emoted"].contains(&old.names_through("emoted").await.as_str()));
}

#[tokio::test]
async fn going_in_and_out_has_a_limit() {
    let server = serve(&[]).await;
    let mut visitor = Visitor::arrive(&server, guest(json!({"door": "hall", "can": ["maps"]}))).await;
    for _ in 0..20 {
        visitor.send(json!({"t": "enter", "door": "hall"})).await;
    }
    assert_eq!(visitor.next("refused").await, refused("enter", "too_fast"));
}

#[tokio::test]
async fn an_interiors_drawing_is_served_apart_with_its_pictures() {
    let server = serve(&[]).await;
    let (town, hall) = (get_json(&server, "/v1/town").await, get_json(&server, "/v1/town/maps/hall").await);
    assert_eq!(each(&town["maps"]).map(|map| &map["name"]).collect::<Vec<_>>(), ["hall", "shop"]);
    assert!(each(&hall["images"]).any(|image| each(&town["drawing"]["images"]).all(|first| first != image)));
    for image in each(&hall["images"]) {
        server.endpoint().get(&format!("/v1/town/art/{}", image.as_str().unwrap())).await.unwrap();
    }
    for name in ["map", "cellar", "hall.tmx"] {
        assert!(server.endpoint().get(&format!("/v1/town/maps/{name}")).await.is_err(), "{name}");
    }
}

#[tokio::test]
async fn townspeople_indoors_are_shown_only_to_clients_that_can_follow_live_or_quiet() {
    let server = serve(&WINTER_EVENING).await;
    let welcome = async |hello| Visitor::arrive(&server, guest(hello)).await.welcome;
    let indoors = |told: &Value| {
        assert_eq!(told["occasions"], json!(["winter"]));
        assert_eq!(each(&told["townspeople"]).filter(|person| person["out"] == true).count(), 1);
        let people = each(&told["townspeople"]).any(|person| person["inside"]["map"] == "hall");
        (people, each(&told["events"]).any(|event| event["map"] == "hall"))
    };
    assert_eq!(indoors(&welcome(json!({"can": ["maps"]})).await), (true, true));
    assert_eq!(indoors(&get_json(&server, "/v1/quiet?can=maps").await), (true, true));
    assert_eq!(indoors(&welcome(json!({})).await), (false, false));
    assert_eq!(indoors(&get_json(&server, "/v1/quiet").await), (false, false));
}

//! What holds even against a modified client, and what never reaches a log.

use crate::identity::{KEY, signed};
use crate::raw::{Raw, framed, request};
use crate::visitor::{Visitor, guest, refused};
use crate::{each, get, get_json, serve, until_logged};
use plaza_protocol::FromClient;
use plaza_tests::{Cluster, Server, Signal};
use serde_json::{Value, json};
use tokio::net::TcpSocket;

#[tokio::test]
async fn s2_the_quiet_plaza_has_townspeople_and_nothing_of_any_collector() {
    let server = serve(&[]).await;
    let _present = Visitor::new(&server).await;
    let quiet = get_json(&server, "/v1/quiet").await;
    let fields = ["clock", "day_part", "events", "occasions", "town", "townspeople", "until", "zone"];
    assert_eq!(quiet.as_object().unwrap().keys().collect::<Vec<_>>(), fields);
    assert!(quiet["until"].as_i64().unwrap() - quiet["clock"].as_i64().unwrap() >= 300_000);
    assert!(each(&quiet["events"]).all(|event| each(&quiet["townspeople"]).any(|person| person["id"] == event["id"])));
}

#[tokio::test]
async fn s3_with_either_no_chat_flag_lines_and_cards_are_neither_accepted_nor_delivered() {
    let server = serve(&[]).await;
    for (flag, zone) in [("underage", "UTC"), ("communication_restricted", "Asia/Tokyo")] {
        let mut talker = Visitor::arrive(&server, guest(json!({"zone": zone}))).await;
        let mut child = Visitor::arrive(&server, guest(json!({"zone": zone, flag: true}))).await;
        let say = json!({"t": "say", "line": talker.open_line()});
        let show = |to: &Value| json!({"t": "show", "card": "holo", "to": to});
        for message in [say.clone(), show(&talker.me()["id"]), show(&json!("moss"))] {
            assert_eq!(
                child.ask(message.clone(), "refused").await,
                refused(message["t"].as_str().unwrap(), "not_allowed")
            );
        }
        child.wave().await;
        assert_eq!(talker.names_through("emoted").await, "joined emoted");

        // A correction gives the child a copy of the beat of their own, which must be filtered too.
        talker.send(say).await;
        talker.send(show(&child.me()["id"])).await;
        child.send(json!({"t": "move", "x": 0, "y": 0})).await;
        assert_eq!(talker.names_through("shown").await, "said shown");
        assert_eq!(child.names_through("correct").await, "emoted correct");
        talker.wave().await;
        assert_eq!(child.names_through("emoted").await, "emoted");
    }
}

#[tokio::test]
async fn s5_no_message_can_be_used_to_whisper() {
    let server = serve(&[]).await;
    let town = get_json(&server, "/v1/town").await;
    let mut elsewhere = Visitor::arrive(&server, guest(json!({"zone": "Asia/Tokyo"}))).await;
    let (mut target, mut other) = (Visitor::new(&server).await, Visitor::new(&server).await);
    let mut sender = Visitor::new(&server).await;
    target.next("joined").await;
    let (id, slot) = (target.me()["id"].clone(), each(&town["pieces"]).find(|slot| slot["slot"] == "hair").unwrap());
    let other_hair = each(&slot["names"]).last().unwrap().as_str().unwrap();
    let layer = |layer: &str| match layer.split_once('.') {
        Some((_, dye)) if layer.starts_with("hair") => format!("{other_hair}.{dye}"),
        _ => layer.into(),
    };
    let figure = town["default_figure"].as_str().unwrap().split('+').map(layer).collect::<Vec<_>>().join("+");
    let messages = [
        guest(json!({})),
        json!({"t": "move", "x": town["arrival"][0].as_i64().unwrap() + 1, "y": town["arrival"][1]}),
        json!({"t": "face", "facing": "up"}),
        json!({"t": "enter", "door": "hall"}),
        json!({"t": "say", "line": sender.open_line()}),
        json!({"t": "emote", "emote": "wave"}),
        json!({"t": "show", "card": "holo", "to": id}),
        json!({"t": "dress", "figure": figure}),
        json!({"t": "hide", "ids": [id]}),
        json!({"t": "report", "id": id, "reason": "pestering"}),
        json!({"t": "ping"}),
    ];
    assert_eq!(messages.each_ref().map(|message| message["t"].as_str().unwrap()), FromClient::NAMES);
    for mut message in messages {
        // No field can address a message or put words in it.
        (message["only"], message["text"]) = (id.clone(), json!("psst"));
        sender.send(message).await;
    }
    sender.send(json!({"t": "move", "x": 0, "y": 0})).await;
    sender.send(json!({"t": "show", "card": "holo", "to": elsewhere.me()["id"]})).await;
    assert_eq!(sender.through("correct").await.last().unwrap()["epoch"], 1);
    sender.leave().await;

    let heard = target.through("left").await;
    assert_eq!(heard, other.through("left").await);
    let names: Vec<_> = heard.iter().map(|message| &message["t"]).collect();
    assert_eq!(names, ["joined", "moved", "faced", "said", "emoted", "shown", "dressed", "left"]);
    assert!(!json!(heard).to_string().contains("psst"));
    elsewhere.wave().await;
    assert_eq!(elsewhere.names_through("emoted").await, "emoted");
}

const FORWARDED: [(&str, &str); 4] = [
    ("X-Forwarded-For", "203.0.113.7"),
    ("X-Real-IP", "203.0.113.8"),
    ("Forwarded", "for=\"[2001:db8::9]\""),
    ("User-Agent", "a-rare-browser"),
];

/// Does all that a client can, well and badly. Gives what must then be in no log.
async fn live_a_little(server: &Server) -> Vec<String> {
    let mut private: Vec<_> =
        ["203.0.113.", "2001:db8", "a-rare-browser", "player-42", "psst"].map(String::from).into();
    let mut dial = async || {
        let socket = TcpSocket::new_v4().unwrap();
        // Where the system has a second loopback address, even an address without its port can be told from the server's.
        private.extend(socket.bind("127.0.0.77:0".parse().unwrap()).map(|()| "127.0.0.77".into()));
        let stream = socket.connect(server.address.parse().unwrap()).await.unwrap();
        private.push(stream.local_addr().unwrap().to_string());
        stream
    };
    let headers: String = FORWARDED.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    for start in
        ["GET /", "GET /v1/quiet?zone=psst", "GET /v1/town?lang=a&lang=psst", "GET /v1/plaza", "POST /psst", "\0"]
    {
        request(dial().await, &format!("{start} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n")).await;
    }
    let hellos = [guest(json!({})), signed(KEY, "player-42", json!({})), json!({"t": "hello", "token": "psst"})];
    for hello in &hellos {
        let mut socket = Raw::over(dial().await, server, &FORWARDED).await;
        socket.write(&framed(hello)).await;
        if socket.next("welcome").await.is_some() {
            let report = |reason| json!({"t": "report", "id": "psst", "reason": reason});
            for message in
                [report("pestering"), report("psst"), json!({"t": "psst"}), json!({"t": "hide", "ids": ["psst"]})]
            {
                socket.write(&framed(&message)).await;
            }
            socket.write(&framed(&json!({"t": "ping"})).repeat(2_000)).await;
            socket.next("bye").await.unwrap();
        }
    }
    private.extend([&hellos[0]["guest"], &hellos[1]["token"]].map(|text| text.as_str().unwrap().into()));
    private.extend([KEY, plaza_tests::SECRET].map(String::from));
    private
}

async fn assert_logged_none(server: &mut Server, private: &[String]) {
    server.signal(Signal::TERM);
    assert_eq!(server.exited().await, Some(0));
    let log = server.log();
    assert!(log.contains("stopping"), "nothing at all was logged");
    assert_eq!(private.iter().find(|text| log.contains(*text)), None);
}

const MOST_VERBOSE: [(&str, &str); 4] =
    [("RUST_LOG", "trace"), ("PLAZA_AUTH", "guest,token"), ("PLAZA_TOKEN_KEY", KEY), ("PLAZA_DRAIN_SECS", "1")];

#[tokio::test]
async fn s6_serve_logs_no_address_at_its_most_verbose() {
    let mut server = Server::serve(&[], &MOST_VERBOSE).await;
    let private = live_a_little(&server).await;
    assert_logged_none(&mut server, &private).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn s6_a_gateway_and_a_node_log_no_address_at_their_most_verbose() {
    let mut cluster = Cluster::start(1, 1, &MOST_VERBOSE).await;
    let private = live_a_little(&cluster.gateways[0]).await;
    assert_logged_none(&mut cluster.gateways[0], &private).await;
    assert_logged_none(&mut cluster.nodes[0], &private).await;
}

#[tokio::test]
async fn a_reports_log_line_names_nobody() {
    let server = serve(&[]).await;
    let (reported, mut reporter) = (Visitor::new(&server).await, Visitor::new(&server).await);
    reporter.send(json!({"t": "report", "id": reported.me()["id"], "reason": "pestering"})).await;
    until_logged(&server, "pestering").await;
    let mut line: Value =
        serde_json::from_str(server.log().lines().find(|line| line.contains("pestering")).unwrap()).unwrap();
    line.as_object_mut().unwrap().retain(|field, _| !["timestamp", "level"].contains(&field.as_str()));
    assert_eq!(line, json!({"message": "report", "reason": "pestering", "room": reporter.welcome["room"]}));
    assert_eq!(server.metric(r#"plaza_reports_total{reason="pestering"}"#).await, 1.0);
}

#[tokio::test]
async fn s8_the_notice_states_the_five_facts_and_the_contact_stays_text() {
    let server =
        serve(&["--privacy-contact", r#"<script>alert("hi")</script> & {contact} at privacy@plaza.test"#]).await;
    let notice = get(&server, "/privacy").await.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in [
        "In memory only",
        "Walks and their keyed tags last 7 days",
        "Hide lists are not kept",
        "Addresses are not logged",
        "Reports are logged by reason and room",
        "can still be recognised",
        "not legal advice",
        "&lt;script&gt;alert(&quot;hi&quot;)&lt;/script&gt; &amp; {contact} at privacy@plaza.test",
    ] {
        assert!(notice.contains(words), "the notice lacks: {words}");
    }
    assert!(!notice.contains("<script"));
}

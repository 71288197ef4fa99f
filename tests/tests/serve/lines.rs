//! The line book on a running server: translations, and retiring a line.

use crate::visitor::{Visitor, guest, knock, refused};
use crate::{HARBOUR, each, get_json, serve, until_logged};
use serde_json::{Value, json};

fn text(holder: &Value, id: u32) -> Option<&str> {
    each(&holder["lines"]).find(|line| line["id"] == id)?["text"].as_str()
}

#[tokio::test]
async fn lang_picks_a_translation_which_falls_back_line_by_line() {
    let server = serve(&["--town", HARBOUR]).await;
    for (lang, ahoy) in
        [("fr", "Ohé du bateau !"), ("FR-ca", "Ohé du bateau !"), ("de", "Ahoy there!"), ("../fr", "Ahoy there!")]
    {
        let town = get_json(&server, &format!("/v1/town?lang={lang}")).await;
        assert_eq!((text(&town, 101), text(&town, 251)), (Some(ahoy), Some("Until the next high water!")), "{lang}");
        assert_eq!(knock(&server, guest(json!({"lang": lang}))).await["lines"], town["lines"]);
    }
}

#[tokio::test]
async fn l5_retiring_a_line_withdraws_it_from_those_already_playing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("retired");
    std::fs::write(&file, "102\n").unwrap();
    let server = serve(&["--town", HARBOUR, "--retired-lines", file.to_str().unwrap()]).await;
    let mut visitor = Visitor::arrive(&server, guest(json!({"lang": "fr"}))).await;
    assert!(text(&visitor.welcome, 101).is_some() && text(&visitor.welcome, 102).is_none());

    // A slip in the file must not bring a line back.
    std::fs::write(&file, "101\n1o2\n").unwrap();
    let sent = visitor.next("lines").await;
    assert_eq!([101, 102, 201].map(|id| text(&sent, id)), [None, None, Some("Bon vent !")]);
    assert_eq!(get_json(&server, "/v1/town?lang=fr").await["lines"], sent["lines"]);
    until_logged(&server, "line 2 is not one whole number").await;
    for line in [101, 102] {
        assert_eq!(visitor.ask(json!({"t": "say", "line": line}), "refused").await, refused("say", "unknown"));
    }
    assert_eq!(visitor.ask(json!({"t": "say", "line": 201}), "said").await["line"], 201);
}

#[tokio::test]
async fn the_largest_line_book_is_not_taken_for_a_backlog() {
    let folder = tempfile::tempdir().unwrap();
    let town = folder.path().join("town");
    assert!(std::process::Command::new("cp").args(["-R", HARBOUR]).arg(&town).status().unwrap().success());
    let words = |id: usize| {
        format!("{id:o}").chars().map(|digit| format!("{}は", char::from(digit as u8 + 49))).collect::<String>()
    };
    let more: String = (10_000..11_900).map(|id| format!("{id} = \"{}\"\n", words(id).repeat(11))).collect();
    let text = std::fs::read_to_string(town.join("town.toml")).unwrap();
    std::fs::write(
        town.join("town.toml"),
        text.replacen("[people.ordinary]\n", &format!("[people.ordinary]\n{more}"), 1),
    )
    .unwrap();

    let server = serve(&["--town", town.to_str().unwrap()]).await;
    let mut visitor = Visitor::new(&server).await;
    assert!(each(&visitor.welcome["lines"]).count() > 1_900);
    visitor.wave().await;
    visitor.next("emoted").await;
}

#[tokio::test]
async fn coming_straight_back_does_not_renew_a_collectors_limits() {
    let server = serve(&[]).await;
    let town = get_json(&server, "/v1/town").await;
    let show = json!({"t": "show", "card": town["cards"][0], "to": town["townspeople"][0]["id"]});
    let hello = guest(json!({}));
    let mut first = Visitor::arrive(&server, hello.clone()).await;
    first.ask(show.clone(), "shown").await;
    let mut second = Visitor::arrive(&server, hello).await;
    assert_eq!(second.ask(show, "refused").await, refused("show", "too_fast"));
}

//! The scripts by which the TypeScript and Swift clients pace themselves.

use plaza_session::rate_limits::{Rate, RateLimits};
use plaza_world::Target;
use plaza_world::clock::Steady;
use serde_json::Value;

#[test]
fn the_server_takes_all_that_a_client_sends_by_the_shared_vectors() {
    let vectors: Value = serde_json::from_str(include_str!("../../../protocol/vectors/limits.json")).unwrap();
    let mut taken = 0;
    for script in vectors["scripts"].as_array().unwrap() {
        let (lines, mut limits) = (script["script"].as_array().unwrap(), RateLimits::default());
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| line["goes"] == true) {
            let (message, now) = (&line["message"], Steady(line["at"].as_i64().unwrap()));
            let outcome = match message["t"].as_str().unwrap() {
                "say" => limits.spend(Rate::Say, now),
                "emote" => limits.spend(Rate::Emote, now),
                "dress" => limits.spend(Rate::Dress, now),
                "face" => limits.spend(Rate::Face, now),
                "enter" => limits.spend(Rate::Enter, now),
                "report" => limits.spend(Rate::Report, now),
                "hide" => limits.spend(Rate::Hide, now),
                _ => {
                    let to = Target::Collector(message["to"].as_str().unwrap().into());
                    let is_refused = lines.get(index + 1).is_some_and(|next| next["do"] == "refused");
                    let outcome = limits.spend_on_showing(&to, now);
                    if !is_refused {
                        limits.shown(to, now);
                    }
                    outcome
                }
            };
            assert_eq!(outcome, Ok(()), "{}: {line}", script["name"]);
            taken += 1;
        }
    }
    assert!(taken > 20);
}

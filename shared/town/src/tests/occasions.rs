//! Occasions and rain, and what they choose: routines, remarks, layers and the words on signs.

use super::sketch::{ROWS, Sketch, property};
use super::{BUILT_IN, DAY, HOUR, MINUTE, utc, zone};
use crate::{DEFAULT_SEED, Plan, Town, Zone, events, place};
use plaza_protocol::{Bench, Facing, LineId, ServerMs, SignLine, TownEvent};

const FAIR: &str = "[occasions.fair]\nfrom = \"dec 20\"\nto = \"jan 2\"\n";
const USUAL: &str = "default = \"0600 a/1300 a up/2000 home\"";

fn sketch(fields: &str, routines: &str, more: &str) -> Sketch {
    let sketch = Sketch::of(&ROWS).person("ann", &format!("home = \"H\"\n{fields}"), &format!("{USUAL}\n{routines}"));
    sketch.in_format_2().append("town.toml", more)
}

fn in_force(town: &Town, zone: Zone, at: ServerMs) -> String {
    town.occasion_names(town.occasions(DEFAULT_SEED, zone, at)).join(" ")
}

fn noons(year: &str) -> impl Iterator<Item = ServerMs> + Clone {
    let first = utc(&format!("{year}-01-01 12:00"));
    (0..365).map(move |day| first + day * DAY)
}

#[test]
fn an_occasion_holds_from_midnight_to_midnight_on_the_rooms_clock_with_both_dates_included() {
    let (town, tokyo) = (sketch("", "", FAIR).town(), zone("Asia/Tokyo"));
    let at = |time| in_force(&town, tokyo, tokyo.instant(time, ServerMs(0)).unwrap());
    assert_eq!(
        ["2027-12-19 23:59", "2027-12-20 00:00", "2028-01-02 23:59", "2028-01-03 00:00"].map(at),
        ["", "fair", "fair", ""]
    );
}

#[test]
fn only_a_seasonal_occasion_comes_half_a_year_later_in_the_south() {
    let town =
        sketch("", "", &format!("{FAIR}[occasions.snow]\nfrom = \"dec 1\"\nto = \"feb 29\"\nseasonal = true")).town();
    let year = |name| {
        ["2027-12-25", "2028-06-01", "2028-08-31", "2028-09-01"]
            .map(|day| in_force(&town, zone(name), utc(&format!("{day} 12:00"))))
    };
    assert_eq!(year("Europe/Oslo"), ["fair snow", "", "", ""]);
    for southern in ["Australia/Sydney", "America/Sao_Paulo", "Africa/Johannesburg", "America/Argentina/Buenos_Aires"] {
        assert_eq!(year(southern), ["fair", "snow", "snow", ""], "{southern}");
    }
}

#[test]
fn seasons_that_meet_in_the_north_meet_in_the_south() {
    let seasons = [
        ("winter", "dec 1", "feb 28"),
        ("spring", "mar 1", "mar 30"),
        ("eve", "mar 31", "mar 31"),
        ("rest", "apr 1", "nov 30"),
    ];
    let entry = |(name, from, to)| format!("[occasions.{name}]\nfrom = \"{from}\"\nto = \"{to}\"\nseasonal = true\n");
    let (town, sydney) = (sketch("", "", &seasons.map(entry).concat()).town(), zone("Australia/Sydney"));
    assert!(noons("2027").all(|noon| !in_force(&town, sydney, noon).is_empty()));
    assert!(noons("2027").any(|noon| in_force(&town, sydney, noon).contains("eve")));
}

#[test]
fn a_date_beats_an_occasion_which_beats_a_weekday_and_the_first_written_of_two_occasions_wins() {
    let routines = "wed = \"0600 b/1300 b up/2000 home\"\neve = \"0600 b/1300 b up/2000 home\"\n\
                    fair = \"0600 c/1300 c up/2000 home\"\n\"dec 29\" = \"0600 d/1300 d up/2000 home\"";
    let town = sketch("", routines, &format!("{FAIR}[occasions.eve]\nfrom = \"dec 31\"\nto = \"dec 31\"")).town();
    let routine =
        |day| Plan::at(&town, 1, Zone::UTC, utc(&format!("2027-12-{day} 12:00"))).townspeople.remove(0).routine;
    assert_eq!([15, 22, 29, 30, 31].map(routine), ["wed", "fair", "dec 29", "fair", "eve"]);
}

#[test]
fn rain_falls_on_its_share_of_whole_days_and_differs_by_zone_and_seed() {
    let town = sketch("", "", "[occasions.rain]\nchance = 0.3").town();
    let wet = |seed, name, hours: i64| -> Vec<_> {
        noons("2027")
            .map(|noon| !town.occasion_names(town.occasions(seed, zone(name), noon + hours * HOUR)).is_empty())
            .collect()
    };
    let days = wet(1, "UTC", 0);
    assert!((85..135).contains(&days.iter().filter(|wet| **wet).count()));
    assert!(wet(1, "UTC", -12) == days && wet(1, "UTC", 11) == days);
    assert!(wet(2, "UTC", 0) != days && wet(1, "Africa/Abidjan", 0) != days);
}

#[test]
fn it_rains_only_in_a_town_that_mentions_rain() {
    let rains = |sketch: Sketch| {
        let town = sketch.town();
        noons("2027").any(|noon| in_force(&town, Zone::UTC, noon) == "rain")
    };
    assert!(!rains(Sketch::new()) && !rains(sketch("", "", FAIR)));
    assert!(rains(sketch("", "rain = \"0600 b/1300 b up/2000 home\"", "")));
}

#[test]
fn the_check_tries_wet_days_and_both_sides_of_the_equator() {
    let bob = |sketch: Sketch, key: &str| {
        sketch.person(
            "bob",
            "home = \"I\"",
            &format!("default = \"0600 c/1300 c up/2000 home\"\n{key} = \"0600 b/1300 b up/2000 home\""),
        )
    };
    let (at_b, snow) = ("\"0600 b/1300 b up/2000 home\"", "[occasions.snow]\nfrom = \"dec 1\"\nto = \"feb 29\"\n");
    bob(sketch("", &format!("rain = {at_b}"), ""), "fri").has_fault(&["two people are on one post", "(rain, line"]);
    bob(sketch("", &format!("snow = {at_b}"), snow), "\"jul 4\"").town();
    bob(sketch("", &format!("snow = {at_b}"), &format!("{snow}seasonal = true\n")), "\"jul 4\"")
        .has_fault(&["one post"]);
}

#[test]
fn each_slip_in_an_occasion_gets_one_fault_and_its_mend() {
    let fair = |old, new| sketch("", "fair = \"0600 b/1300 b up/2000 home\"", FAIR).edit("town.toml", old, new);
    fair("to = \"jan 2\"", "").has_fault(&["\"to\" is missing"]);
    fair("dec 20", "dec 40").has_fault(&["december has 31 days"]);
    fair("fair = ", "fiar = ").has_fault(&["did you mean \"fair\""]);
    fair("to = \"jan 2\"", "to = \"jan 2\"\nchance = 0.5").has_fault(&["\"chance\" is not a key here"]);
    sketch("", "", &FAIR.replace("fair", "friday")).has_fault(&["cannot be an occasion's name"]);
    sketch("", "", "[occasions.rain]\nchance = 20").has_fault(&["from 0 to 1"]);
    sketch("", "", FAIR).layers(&layer("fiar", 1)).has_fault(&["no occasion \"fiar\"", "did you mean \"fair\""]);
}

fn layer(occasion: &str, tile: u8) -> String {
    let cells = vec![tile.to_string(); 60].join(",");
    format!(
        "<layer name=\"{occasion}\">{}<data encoding=\"csv\">{cells}</data></layer>",
        property("occasion", occasion)
    )
}

#[test]
fn a_client_that_knows_no_occasions_draws_an_ordinary_day_and_no_wall_changes() {
    let drawing =
        sketch("", "", FAIR).layers(&[layer("Fair", 1), layer("!fair", 1)].concat()).town().view("en").drawing;
    let ordinary: Vec<_> = drawing.layers.iter().map(|layer| layer.occasion.as_deref()).collect();
    let others: Vec<_> =
        drawing.occasion_layers.iter().map(|(behind, layer)| (*behind, layer.occasion.as_deref())).collect();
    assert_eq!((ordinary, others), (vec![None, Some("!fair")], vec![(1, Some("fair"))]));

    let walled = sketch("", "", FAIR).layers(&layer("fair", 2));
    walled.has_warning(&["an occasion changes no wall"]);
    assert_eq!(walled.load().unwrap().grid().rows(), Sketch::new().town().grid().rows());
}

#[test]
fn an_occasions_remarks_join_in_while_it_lasts() {
    let town = sketch("remarks = { 1501 = \"Nice day.\", fair = { 1502 = \"What a fair!\" } }", "", FAIR).town();
    let says_it = |day| {
        let told = events(&town, 1, Zone::UTC, 0, utc(day), utc(day) + 2 * MINUTE);
        told.iter().any(|event| matches!(event, TownEvent::Remark { line: LineId(1502), .. }))
    };
    assert_eq!(["2027-12-19 12:00", "2027-12-20 12:00"].map(says_it), [false, true]);
}

#[test]
fn signs_say_the_towns_own_lines_and_benches_seat_their_open_tiles() {
    let objects = format!(
        r#"<objectgroup><object name="board" type="sign" x="72" y="56"/>
        <object type="bench" x="32" y="48" width="48" height="16">{}</object></objectgroup>"#,
        property("facing", "up")
    );
    let words = format!("{FAIR}[signs.board]\n9001 = \"Welcome.\"\nfair = {{ 9002 = \"The fair is on.\" }}");
    let sketch = sketch("", "", &words).layers(&objects);
    let (town, view) = (sketch.town(), sketch.town().view("en"));
    let lines =
        [(9001, None), (9002, Some("fair".into()))].map(|(id, occasion)| SignLine { line: LineId(id), occasion });
    assert_eq!((view.signs[0].x, view.signs[0].y, &view.signs[0].lines[..]), (4, 3, &lines[..]));
    assert!(town.line_text(LineId(9002), "en") == Some("The fair is on.") && !town.can_say(LineId(9001)));
    assert_eq!(view.benches, [2, 3].map(|x| Bench { x, y: 3, facing: Facing::Up }));
    let long: String = (9100..9115).map(|id| format!("{id} = \"More.\"\n")).collect();
    sketch.clone().edit("town.toml", "9001 =", &format!("{long}9001 =")).has_fault(&["has 17 lines", "keep to 16"]);
    let released = Sketch::new().layers(&objects).town().view("en");
    assert_eq!((released.signs.len(), released.benches.len(), released.objects.len()), (0, 0, 2));
    sketch.clone().edit("town.toml", "Welcome.", "Call 555.").has_fault(&["has a digit"]);
    sketch
        .edit("town.toml", "[signs.board]", "[signs.other]\n9003 = \"Hello.\"\n[signs.board]")
        .has_warning(&["no map has a sign"]);
}

#[test]
fn lantern_square_has_its_seasons_the_right_way_round_and_no_rain_in_the_snow() {
    let has = |name, day: &str, occasion| {
        in_force(&BUILT_IN, zone(name), utc(&format!("2027-{day} 12:00"))).contains(occasion)
    };
    assert!(has("Europe/London", "01-15", "winter") && has("Europe/London", "04-15", "spring"));
    assert!(has("Australia/Sydney", "07-15", "winter") && has("Australia/Sydney", "10-15", "spring"));
    assert!(has("Europe/London", "06-21", "picnic") && has("Australia/Sydney", "06-21", "picnic"));
    for zone in ["Europe/London", "Australia/Sydney"].map(zone) {
        let wet: Vec<_> =
            noons("2027").map(|noon| in_force(&BUILT_IN, zone, noon)).filter(|it| it.contains("rain")).collect();
        assert!(wet.len() > 20 && wet.iter().all(|names| !names.contains("winter")), "{wet:?}");
    }
}

#[test]
fn several_spend_every_evening_in_the_hall_until_eleven() {
    for noon in noons("2027") {
        let in_hall = |at| {
            let inside = (0..8).filter_map(|person| place(&BUILT_IN, DEFAULT_SEED, Zone::UTC, person, at).inside);
            inside.filter(|inside| inside.map == "hall" && inside.out).count()
        };
        let eleven = noon + 11 * HOUR;
        assert!(
            in_hall(eleven - 170 * MINUTE) >= 3 && in_hall(eleven - 1) >= 3 && in_hall(eleven + 5 * MINUTE) == 0,
            "{noon:?}"
        );
    }
}

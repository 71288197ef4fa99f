//! Going through a door to another of the town's maps.

use crate::scene::{
    DROP, HOUR_MS, NOON, Scene, TOWN, WAVE, crowd, door, newcomer, newcomer_with, offset, setting, utc, walk,
};
use plaza_protocol::limits::SEATS;
use plaza_protocol::{Epoch, ToClient};
use plaza_town::{MapId, Spot};
use plaza_world::{Denied, Intent, Newcomer, townsfolk};

fn enter(door: &str) -> Intent {
    Intent::Enter { passage: TOWN.atlas().passage(door).unwrap(), epoch: None }
}

fn follower(who: char) -> Newcomer {
    newcomer_with(who, |persona| persona.follows_indoors = true)
}

/// These followers on the hall's door, and O, whose client knows of no interiors.
fn at_the_hall(followers: &str) -> Scene {
    let mut scene = Scene::with("O");
    followers.chars().for_each(|who| scene.join_as(who, Newcomer { at: door("hall"), ..follower(who) }).unwrap());
    scene.beat();
    scene
}

fn in_the_hall(followers: &str) -> Scene {
    let mut scene = at_the_hall(followers);
    scene.ask('A', enter("hall"));
    scene.beat();
    scene
}

fn step(scene: &mut Scene, who: char) {
    let spot = scene.stance(who).spot();
    let mut around = [(0, -1), (0, 1)].into_iter().map(|(x, y)| offset(spot.tile, x, y));
    scene.ask(who, walk(around.find(|&tile| TOWN.atlas().is_open(Spot { tile, ..spot })).unwrap()));
}

#[test]
fn a_passage_is_told_to_every_follower_and_the_epoch_only_to_who_made_it() {
    let mut scene = at_the_hall("AB");
    scene.ask('A', enter("hall"));
    let told = scene.addressed_beat();
    let epochs = |who| {
        let heard = told.iter().filter(|(to, _)| to.has(scene.seat(who).unwrap()));
        let epoch = |message: &ToClient| match message {
            ToClient::Entered { map, epoch, .. } if map.as_deref() == Some("hall") => *epoch,
            other => panic!("{other:?}"),
        };
        heard.map(|(_, message)| epoch(message)).collect::<Vec<_>>()
    };
    assert_eq!(['A', 'B', 'O'].map(epochs), [vec![Some(Epoch(1))], vec![None], vec![]]);
}

#[test]
fn s5_steps_stay_on_their_map_and_all_else_reaches_the_whole_room() {
    let mut scene = in_the_hall("AB");
    step(&mut scene, 'A');
    scene.ask('A', WAVE);
    assert_eq!(scene.told_to(['A', 'B', 'O']), ["moved emoted", "emoted", "emoted"]);
    step(&mut scene, 'B');
    assert_eq!(scene.told_to(['A', 'B', 'O']), ["", "moved", "moved"]);
}

#[test]
fn one_who_comes_in_is_told_where_those_inside_have_got_to() {
    let mut scene = in_the_hall("AB");
    step(&mut scene, 'A');
    scene.beat();
    scene.ask('B', enter("hall"));
    let (seat, tile) = (scene.seat('A').unwrap(), scene.stance('A').tile);
    let last = scene.beat().pop().unwrap();
    assert!(
        matches!(last, ToClient::Entered { seat: of, x, y, .. } if (of, x, y) == (seat, tile.x, tile.y)),
        "{last:?}"
    );
}

#[test]
fn a_client_that_cannot_follow_sees_them_on_the_door_and_cannot_go_in() {
    let mut scene = in_the_hall("AB");
    step(&mut scene, 'A');
    let seen_by = |who| scene.company(who).into_iter().find(|it| Some(it.seat) == scene.seat('A')).unwrap();
    assert_eq!((seen_by('O').map.clone(), seen_by('O').tile()), (None, door("hall").unwrap().tile));
    assert_eq!((seen_by('B').map.clone(), seen_by('B').tile()), (Some("hall".into()), scene.stance('A').tile));

    scene.join_as('P', Newcomer { at: door("hall"), ..newcomer('P') }).unwrap();
    scene.beat();
    scene.ask('P', enter("hall"));
    assert_eq!(scene.told_to(['P']), ["correct"]);
}

#[test]
fn a_door_is_entered_only_from_its_tile() {
    let mut scene = at_the_hall("A");
    scene.ask('A', enter("shop"));
    scene.ask('A', Intent::Enter { passage: usize::MAX, epoch: None });
    assert_eq!((scene.told().as_str(), Some(scene.stance('A').spot())), ("correct correct", door("hall")));
}

#[test]
fn what_was_sent_before_the_passage_was_heard_of_is_dropped_in_silence() {
    let mut scene = at_the_hall("A");
    let (passage, epoch) = (TOWN.atlas().passage("hall").unwrap(), Some(Epoch(0)));
    scene.ask('A', Intent::Enter { passage, epoch });
    scene.ask('A', Intent::Enter { passage, epoch });
    scene.ask('A', Intent::Move { to: offset(door("hall").unwrap().tile, 0, 1), run: false, early: true, epoch });
    assert_eq!(scene.told_to(['A']), ["entered"]);
    assert_ne!(scene.stance('A').spot().map, MapId::PLAZA);
}

#[test]
fn a_place_indoors_outlasts_a_drop_and_a_change_of_node_unless_the_new_client_cannot_follow() {
    let mut scene = in_the_hall("A");
    step(&mut scene, 'A');
    scene.ask('A', DROP);
    scene.beat();
    let spot = scene.stance('A').spot();
    scene.adopt(scene.now + 100);
    scene.join_as('A', follower('A')).unwrap();
    assert_eq!(scene.stance('A').spot(), spot);
    scene.join('A').unwrap();
    assert_eq!(scene.stance('A').spot().map, MapId::PLAZA);
}

#[test]
fn those_indoors_keep_their_seats_among_the_forty() {
    let mut scene = Scene::with("");
    for who in crowd(SEATS).chars() {
        scene.join_as(who, Newcomer { at: door("hall"), ..follower(who) }).unwrap();
        scene.ask(who, enter("hall"));
    }
    assert_eq!(scene.join('!'), Err(Denied::Full));
}

#[test]
fn a_hidden_collector_is_unheard_of_at_a_door_and_behind_it() {
    let mut scene = in_the_hall("AB");
    scene.ask('A', Intent::Hide([u64::from('B')].into_iter().collect()));
    scene.beat();
    scene.ask('B', enter("hall"));
    assert_eq!(scene.told_to(['A', 'B']), ["", "entered"]);
}

#[test]
fn what_townspeople_do_indoors_is_told_to_followers_alone() {
    let mut scene = Scene::at(NOON + 9 * HOUR_MS);
    scene.join('O').unwrap();
    scene.join_as('A', follower('A')).unwrap();
    scene.beat();
    let from = townsfolk::horizon(scene.now);
    scene.now = from - 1_000;
    let until = townsfolk::horizon(scene.now);
    for person in 0..TOWN.townspeople().len() {
        scene.room.announce(&townsfolk::Plans::of(&setting(), utc(), person, from, until), scene.now);
    }
    let told = scene.addressed_beat();
    let hears_indoors = |who| {
        let mut heard = told.iter().filter(|(to, _)| to.has(scene.seat(who).unwrap()));
        heard.any(|(_, message)| matches!(message, ToClient::Town(event) if event.map().is_some()))
    };
    assert_eq!(['A', 'O'].map(hears_indoors), [true, false]);
}

#[test]
fn a_change_of_occasions_is_told_at_midnight() {
    // The last day of February.
    let midnight = NOON + (46 * 24 + 12) * HOUR_MS;
    let mut scene = Scene::at(midnight - 1_000);
    scene.join('A').unwrap();
    scene.beat();
    let occasions = TOWN.occasion_names(setting().occasions(utc(), midnight));
    assert_eq!(scene.wait(2_000), [ToClient::Occasions { occasions, at: midnight }]);
}

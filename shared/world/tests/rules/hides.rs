//! Hides that work both ways.

use crate::scene::{DROP, NOON, Scene, TOWN, WAVE, newcomer_with, offset, outfit, say, show, walk};
use plaza_protocol::Facing;
use plaza_world::{Hides, Intent};

pub fn hides(collectors: &str) -> Hides {
    collectors.chars().map(u64::from).collect()
}

#[test]
fn a_hide_looks_like_leaving_and_taking_it_back_like_arriving() {
    let mut scene = Scene::with("ABC");
    scene.ask('A', Intent::Hide(hides("B")));
    assert_eq!(scene.told_to(['A', 'B', 'C']), ["left", "left", ""]);
    scene.ask('A', Intent::Hide(hides("")));
    assert_eq!(scene.told_to(['A', 'B', 'C']), ["joined", "joined", ""]);
}

#[test]
fn a_merge_with_another_of_their_logins_keeps_the_hides_of_both() {
    let (mut here, mut there) = (Scene::with("ABC"), Scene::with("BCA"));
    here.ask('A', Intent::Hide(hides("B")));
    there.ask('A', Intent::Hide(hides("C")));
    there.beat();
    here.room.merge(&there.mirror, &[], NOON);
    assert_eq!(here.company('A').len(), 1);
}

#[test]
fn neither_is_told_anything_that_the_other_does() {
    for (doer, other) in [('A', 'B'), ('B', 'A')] {
        let mut scene = Scene::with("ABC");
        scene.ask('A', Intent::Hide(hides("B")));
        scene.beat();
        let step = walk(offset(TOWN.arrival(), 1, 0));
        for intent in [step, Intent::Face(Facing::Up), WAVE, say(), show('C'), Intent::Dress(outfit(true))] {
            scene.ask(doer, intent);
        }
        assert_eq!(scene.told_to([other, 'C']), ["", "moved faced emoted said shown dressed"]);
    }
}

#[test]
fn a_card_does_not_give_away_the_one_that_it_is_shown_to() {
    let mut scene = Scene::with("ABC");
    scene.ask('A', Intent::Hide(hides("B")));
    scene.beat();
    scene.ask('C', show('A'));
    assert_eq!(scene.told_to(['A', 'B', 'C']), ["shown", "", "shown"]);
}

#[test]
fn one_who_comes_with_a_hide_is_never_seen_by_the_hidden() {
    let mut scene = Scene::with("BC");
    scene.join_as('A', newcomer_with('A', |persona| persona.hides = hides("B"))).unwrap();
    assert_eq!(scene.told_to(['B', 'C']), ["", "joined"]);
    assert_eq!(['A', 'B', 'C'].map(|who| scene.company(who).len()), [2, 2, 3]);
}

#[test]
fn a_hide_holds_while_its_seat_is_held_and_on_another_node() {
    let mut scene = Scene::with("AB");
    scene.ask('A', Intent::Hide(hides("B")));
    scene.ask('A', DROP);
    scene.beat();
    scene.adopt(NOON + 100);
    scene.ask('B', WAVE);
    assert_eq!((scene.told_to(['A']), scene.company('B').len()), (["".into()], 1));
}

#[test]
fn hiding_yourself_changes_nothing() {
    let mut scene = Scene::with("AB");
    scene.ask('A', Intent::Hide(hides("A")));
    scene.ask('A', WAVE);
    assert_eq!(scene.told_to(['A', 'B']), ["emoted", "emoted"]);
}

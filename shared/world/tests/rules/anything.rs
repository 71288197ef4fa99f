//! A room under any run of intents. The scene checks its mirror; here a client's view is checked too.

use crate::scene::{DROP, LEAVE, NOON, Scene, TOWN, WAVE, newcomer_with, offset, outfit, say, show};
use plaza_protocol::limits::SEATS;
use plaza_protocol::{Collector, Epoch, Facing, Seat, ServerMs, Step, Tile, ToClient};
use plaza_town::{MapId, Spot};
use plaza_world::{GatewayId, Input, Intent, Newcomer, Occupant, Parting, Snapshot, wording};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
enum Deed {
    Join {
        at: Option<Spot>,
        figure: bool,
        follows_indoors: bool,
    },
    Step {
        by: (i32, i32),
        run: bool,
        early: bool,
        epoch: Option<u32>,
        waited_ms: u32,
    },
    Ask(Intent),
    Beat,
    Wait(i64),
    LoseGateway(u64),
    /// To a node whose clock is off by so much.
    ChangeNode(i64),
}

fn any_deed() -> impl Strategy<Value = Deed> {
    let (door, maps) = (TOWN.atlas().door("shop").unwrap(), TOWN.atlas().ids().collect::<Vec<_>>());
    let anywhere =
        (prop::sample::select(maps), -1..41, -1..31).prop_map(|(map, x, y)| Spot { map, tile: Tile::new(x, y) });
    let (spots, passage) = (prop_oneof![anywhere, Just(door)], TOWN.atlas().passage("shop").unwrap());
    let waited = prop_oneof![9 => Just(0), 1 => any::<u32>()];
    let step = ((-1..=1, -1..=2), any::<(bool, bool)>(), prop::option::of(0..4u32), waited);
    let intents = vec![
        Intent::Move { to: Tile::new(i32::MIN, i32::MAX), run: true, early: true, epoch: Some(Epoch(u32::MAX)) },
        Intent::Stumble,
        Intent::Doze,
        Intent::Face(Facing::Left),
        say(),
        WAVE,
        show('A'),
        Intent::Dress(outfit(true)),
        Intent::Hide([u64::from('A'), u64::from('B')].into_iter().collect()),
        Intent::Hide(Default::default()),
        Intent::Leave(Parting::Inside),
        DROP,
        LEAVE,
    ];
    prop_oneof![
        30 => (prop::option::weighted(0.5, spots), any::<bool>(), prop::bool::weighted(0.7))
            .prop_map(|(at, figure, follows_indoors)| Deed::Join { at, figure, follows_indoors }),
        30 => Just(Deed::Ask(Intent::Enter { passage, epoch: None })),
        90 => step.prop_map(|(by, (run, early), epoch, waited_ms)| Deed::Step { by, run, early, epoch, waited_ms }),
        40 => prop::sample::select(intents).prop_map(Deed::Ask),
        20 => Just(Deed::Beat),
        20 => prop_oneof![20 => -100..500i64, 1 => 0..130_000i64].prop_map(Deed::Wait),
        1 => (0..2u64).prop_map(Deed::LoseGateway),
        1 => (-3_000..3_000i64).prop_map(Deed::ChangeNode),
    ]
}

fn grid_of(who: &Collector) -> &'static plaza_town::Grid {
    TOWN.atlas().grid(who.map.as_ref().map_or(MapId::PLAZA, |name| TOWN.atlas().interior(name).unwrap())).unwrap()
}

/// Less what a viewer is not told: where those on another map stand, and which way anybody indoors has turned.
fn as_known(collectors: Vec<Collector>, viewer: &Occupant) -> Vec<Collector> {
    let known = |who: Collector| match who.map.as_deref() == TOWN.atlas().name(viewer.stance.spot().map) {
        false => Collector { x: 0, y: 0, facing: Facing::Down, ..who },
        true if !viewer.persona.follows_indoors && TOWN.atlas().is_door(Spot::on_plaza(who.tile())) => {
            Collector { facing: Facing::Down, ..who }
        }
        true => who,
    };
    collectors.into_iter().map(known).collect()
}

/// What a client makes of the messages: each collector, and their last stamp.
#[derive(Default)]
struct View(BTreeMap<Seat, (Collector, ServerMs)>);

impl View {
    fn of(&mut self, seat: Seat) -> &mut (Collector, ServerMs) {
        self.0.get_mut(&seat).expect("a message about an empty seat")
    }

    fn hear(&mut self, message: ToClient) {
        match message {
            ToClient::Joined { collector, .. } => {
                assert!(grid_of(&collector).is_open(collector.tile()) && usize::from(collector.seat.0) < SEATS);
                assert!(self.0.insert(collector.seat, (collector, ServerMs(0))).is_none(), "a seat was given twice");
            }
            ToClient::Left { seat, at } => assert!(at >= self.0.remove(&seat).unwrap().1),
            ToClient::Moved { clock, moves } => {
                for Step(seat, x, y, _, offset) in moves {
                    let (who, stamp) = self.of(seat);
                    assert!(grid_of(who).can_step(who.tile(), Tile::new(x, y)));
                    assert!(*stamp == ServerMs(0) || clock + offset - *stamp >= 124, "a stamp came too soon");
                    (who.facing, who.x, who.y, *stamp) = (who.tile().facing(Tile::new(x, y)), x, y, clock + offset);
                }
            }
            ToClient::Entered { seat, map, x, y, facing, .. } => {
                let (who, _) = self.of(seat);
                (who.map, who.x, who.y, who.facing) = (map, x, y, facing);
            }
            ToClient::Faced { seat, facing, .. } => self.of(seat).0.facing = facing,
            ToClient::Idle { seat, idle } => assert_ne!(std::mem::replace(&mut self.of(seat).0.idle, idle), idle),
            ToClient::Dressed { seat, figure } => self.of(seat).0.figure = figure,
            ToClient::Said { seat, .. } | ToClient::Emoted { seat, .. } | ToClient::Shown { seat, .. } => {
                _ = self.of(seat)
            }
            _ => {}
        }
    }

    fn collectors(&self) -> Vec<Collector> {
        self.0.values().map(|(who, _)| who.clone()).collect()
    }
}

/// Each session's view. One that has just been seated starts from its welcome.
#[derive(Default)]
struct Views(BTreeMap<plaza_world::SessionId, View>);

impl Views {
    fn follow(&mut self, scene: &mut Scene) {
        let beat = scene.addressed_beat();
        let room: &Snapshot = scene.room.state();
        self.0.retain(|session, _| room.session(*session).is_some_and(|(_, who)| !who.stance.inside));
        for (seat, who) in room.seats.iter().filter(|(_, who)| !who.stance.inside) {
            let truth: Vec<_> = room.company(who).map(|who| wording::collector(&TOWN, &who)).collect();
            if let Some(view) = self.0.get_mut(&who.session) {
                beat.iter().filter(|(to, _)| to.has(*seat)).for_each(|(_, message)| view.hear(message.clone()));
                assert_eq!(as_known(view.collectors(), who), as_known(truth, who));
            } else {
                self.0.insert(who.session, View(truth.into_iter().map(|who| (who.seat, (who, ServerMs(0)))).collect()));
            }
        }
        let ids: BTreeSet<_> = room.seats.values().map(|who| &who.persona.id).collect();
        assert_eq!(ids.len(), room.seats.len(), "an id is doubled");
        assert!(scene.room.next_due() > scene.now, "the room would wake without end");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_asked_clients_and_mirrors_see_the_room_as_it_is(
        (company, seated) in prop_oneof![Just((3, 2)), Just((48, SEATS))],
        deeds in prop::collection::vec((any::<u8>(), any_deed()), 0..400),
    ) {
        let (mut scene, mut view) = (Scene::at(NOON), Views::default());
        ('A'..).take(seated).for_each(|who| scene.join(who).unwrap());
        for (who, deed) in deeds {
            let who = char::from(b'A' + who % company);
            match deed {
                Deed::Join { at, figure, follows_indoors } => {
                    let dressed = newcomer_with(who, |it| (it.figure, it.follows_indoors) = (outfit(figure), follows_indoors));
                    let newcomer = Newcomer { at, ..dressed };
                    let has_space = scene.seat(who).is_some() || scene.room.state().taken() < SEATS;
                    prop_assert_eq!(scene.join_as(who, newcomer).is_ok(), has_space);
                }
                Deed::Step { by: (x, y), run, early, epoch, waited_ms } if scene.seat(who).is_some() => {
                    let step = Intent::Move { to: offset(scene.stance(who).tile, x, y), run, early, epoch: epoch.map(Epoch) };
                    let input = Input { waited_ms, ..scene.input(who, step) };
                    scene.room.apply(input, scene.now);
                }
                Deed::Ask(intent) if scene.sessions.contains_key(&who) => scene.ask(who, intent),
                Deed::Step { .. } | Deed::Ask(_) => {}
                Deed::Beat => view.follow(&mut scene),
                Deed::Wait(ms) => scene.now = scene.now + ms,
                Deed::LoseGateway(gateway) => scene.room.hold_seats_of(GatewayId(gateway), scene.now),
                Deed::ChangeNode(skew_ms) => {
                    view.follow(&mut scene);
                    scene.adopt(scene.now + skew_ms);
                }
            }
        }
        view.follow(&mut scene);
    }
}

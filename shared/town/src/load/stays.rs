//! Finding on the maps the posts, doors and rounds that a townsperson's routines name.

use super::maps::Land;
use super::outline::{Fields, Item, Value};
use crate::life::{Pastime, Patch, Point, Round, Stay, Unwalkable};
use crate::limits::{ROUNDS_MAX, WAYPOINTS_MAX};
use crate::map::{Place, PlaceKind};
use crate::names::{closest, fold, quote, suggest};
use crate::routine::{FACINGS, RoutinePoint};
use crate::ways::Ways;
use crate::{MapId, Spot};
use plaza_protocol::{Facing, Kind};

const HOME: &str = "home";

/// The maps, as far as routines need them.
pub(super) struct Ground<'a> {
    pub land: &'a Land,
    pub ways: Ways,
}

impl<'a> Ground<'a> {
    pub fn new(land: &'a Land) -> Self {
        Self { land, ways: land.ways() }
    }

    /// The place that an item names, if it is of the kind wanted.
    fn find(&mut self, item: &Item, word: &str, is_wanted: fn(PlaceKind) -> bool) -> Option<&'a Place> {
        let (name, land) = (item.text()?, self.land);
        match land.place(name).filter(|place| is_wanted(place.kind)) {
            Some(place) => self.reach(place).map(|_| place),
            None => {
                let known = land.places().filter(|place| is_wanted(place.kind)).map(|place| place.name.as_str());
                item.refuse(format!("the map has no {word} {}", quote(name)), suggest(name, known))
            }
        }
    }

    fn reach(&mut self, place: &Place) -> Option<Spot> {
        place.usable.then(|| self.ways.add_goal(place.spot)).map(|()| place.spot)
    }
}

/// Turns one townsperson's words into stays.
pub(super) struct Finder<'f, 'a, 'r> {
    ground: &'f mut Ground<'a>,
    kind: Kind,
    /// The inner None is for a home that has been reported.
    home: Option<Option<&'a Place>>,
    /// Until a routine uses it, each sound round waits here.
    rounds: Vec<(&'f Item<'r>, Option<(MapId, Round)>)>,
    stays: Vec<Stay>,
}

impl<'f, 'a, 'r> Finder<'f, 'a, 'r> {
    pub fn new(person: &Fields<'f, 'r>, kind: Kind, ground: &'f mut Ground<'a>) -> Self {
        let home = person.get("home").map(|home| ground.find(home, "door", |kind| kind != PlaceKind::Post));
        let mut rounds: Vec<(&Item, _)> = Vec::new();
        let table = person.get("rounds");
        for item in table.map_or(&[][..], |table| table.entries(ROUNDS_MAX)) {
            let is_taken = |name: &str| fold(name) == fold(&item.key);
            if is_taken(HOME)
                || ground.land.place(&item.key).is_some()
                || rounds.iter().any(|(it, _)| is_taken(&it.key))
            {
                item.fault(format!("{} is also the name of a place or a round", quote(&item.key)), "rename this round");
            }
            rounds.push((item, round(item, ground)));
        }
        match (table, kind) {
            (None, Kind::Round) => drop(person.need("rounds", "[people.rounds] with beat = [\"gate\", \"fountain\"]")),
            (Some(table), Kind::Post | Kind::Wander) => table.fault("only a walker has rounds", "set kind = \"round\""),
            _ => {}
        }
        Self { ground, kind, home, rounds, stays: Vec::new() }
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let places = self.ground.land.places().map(|place| place.name.as_str());
        self.rounds.iter().map(|(item, _)| item.key.as_str()).chain([HOME]).chain(places)
    }

    fn knows(&self, name: &str) -> bool {
        let folded = fold(name);
        folded == HOME
            || self.ground.land.place(name).is_some()
            || self.rounds.iter().any(|(it, _)| fold(&it.key) == folded)
    }

    pub fn point(&mut self, entry: &Item, typed: &RoutinePoint) -> Option<Point> {
        let (name, facing) = self.name_and_facing(entry, typed)?;
        let stay = self.stay(entry, name)?;
        if facing.is_some() && matches!(self.stays[stay].pastime, Pastime::Indoors(_) | Pastime::Round(_)) {
            let problem = format!("the facing in {} has no effect", quote(&typed.words));
            entry.report.warn(&entry.at, problem, "remove it; only a post takes one");
        }
        Some(Point { minute: typed.minute, stay, facing })
    }

    fn name_and_facing<'t>(&self, entry: &Item, typed: &'t RoutinePoint) -> Option<(&'t str, Option<Facing>)> {
        let words = typed.words.as_str();
        let (first, last) = words.rsplit_once(' ').unwrap_or_default();
        match typed.facing() {
            Some((name, _)) if self.knows(name) && self.knows(words) => {
                let mend = format!("write \"{first}_{last}\" for the one, or \"{first} facing {last}\" for the other");
                entry.refuse(format!("{} is both a place, and a place with a facing", quote(words)), mend)
            }
            _ if self.knows(words) => Some((words, None)),
            Some((name, facing)) if self.knows(name) => Some((name, Some(facing))),
            _ if entry.report.is_full() => None,
            None if self.knows(first) && closest(words, self.names()).is_none() => {
                entry.refuse(format!("{} is not a facing", quote(last)), suggest(last, FACINGS.map(|(name, _)| name)))
            }
            split => {
                let name = split.map_or(words, |(name, _)| name);
                entry.refuse(format!("the map has no post or door {}", quote(name)), suggest(name, self.names()))
            }
        }
    }

    fn stay(&mut self, entry: &Item, name: &str) -> Option<usize> {
        let place = match (self.home, self.ground.land.place(name)) {
            (Some(home), _) if fold(name) == HOME => Some(home?),
            (None, None) if fold(name) == HOME => {
                return entry
                    .refuse("this townsperson has no home", "add home = \"...\", naming a door, below their id");
            }
            (_, place) => place,
        };
        let name = place.map_or(name, |place| &place.name);
        if let Some(known) = self.stays.iter().position(|known| fold(&known.name) == fold(name)) {
            return Some(known);
        }
        let named = match place {
            None => {
                let (item, round) = self.rounds.iter_mut().find(|(item, _)| fold(&item.key) == fold(name))?;
                let (map, round) = round.take()?;
                Stay { name: item.key.clone(), map, pastime: Pastime::Round(round) }
            }
            Some(place) => Stay { name: place.name.clone(), map: place.spot.map, pastime: self.pastime(place, entry)? },
        };
        self.stays.push(named);
        Some(self.stays.len() - 1)
    }

    fn pastime(&mut self, place: &Place, entry: &Item) -> Option<Pastime> {
        let Spot { map, tile } = self.ground.reach(place)?;
        Some(match (place.kind, self.kind) {
            (PlaceKind::Door { .. }, _) => {
                if self.ground.land.behind(place).is_some() {
                    let problem = format!("whoever is sent to the door {} is not seen behind it", quote(&place.name));
                    entry.report.warn(&entry.at, problem, "name a post or a private door on the map that it leads to");
                }
                Pastime::Indoors(tile)
            }
            (PlaceKind::Post, Kind::Post | Kind::Round) => Pastime::Stand(tile),
            (PlaceKind::Post, Kind::Wander) => {
                let patch = Patch::around(tile, self.ground.ways.on(map));
                if patch.is_one_tile() {
                    let problem = format!("there is no free tile beside {} to wander to", quote(&place.name));
                    entry.report.warn(&entry.at, problem, "move the post into the open");
                }
                Pastime::Wander(patch)
            }
        })
    }

    pub fn finish(self) -> Vec<Stay> {
        for (item, _) in self.rounds.iter().filter(|(_, unused)| unused.is_some()) {
            let problem = format!("no routine names the round {}", quote(&item.key));
            item.report.warn(&item.at, problem, "use it like a place, or remove it");
        }
        self.stays
    }
}

fn round(item: &Item, ground: &mut Ground) -> Option<(MapId, Round)> {
    let find = |waypoint| ground.find(waypoint, "post", |kind| kind == PlaceKind::Post);
    let found: Vec<_> = item.list(WAYPOINTS_MAX).iter().map(find).collect();
    let mut posts = found.into_iter().collect::<Option<Vec<_>>>().filter(|_| matches!(item.value, Value::List(_)))?;
    // A round leads back to its start, whether or not that is written again at its end.
    if posts.len() > 2 && posts[0].spot == posts[posts.len() - 1].spot {
        posts.pop();
    }
    let (name, after) = (quote(&item.key), |index: usize| posts[(index + 1) % posts.len()]);
    if posts.is_empty() || (0..posts.len()).any(|index| posts[index].spot == after(index).spot) {
        let mend = "list two posts or more, each on another tile than the one before";
        return item.refuse(format!("the round {name} has a leg that goes nowhere"), mend);
    }
    let map = posts[0].spot.map;
    if let Some(astray) = posts.iter().find(|post| post.spot.map != map) {
        let problem = format!("the round {name} has {} on another map than its first post", quote(&astray.name));
        return item.refuse(problem, "keep a round to one map, and let the routine go from one round to another");
    }
    match Round::new(posts.iter().map(|post| post.spot.tile).collect(), ground.ways.on(map)) {
        Ok(round) => {
            if round.dawdles {
                let problem = format!("the legs of the round {name} are so long that some pauses will be over 8 s");
                item.report.warn(&item.at, problem, "add waypoints, no more than about 50 steps apart");
            }
            Some((map, round))
        }
        Err(Unwalkable(leg)) => {
            let (from, to) = (quote(&posts[leg].name), quote(&after(leg).name));
            item.refuse(format!("the leg from {from} to {to} does not fit in a minute"), "add a waypoint between them")
        }
    }
}

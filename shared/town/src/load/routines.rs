//! Reading a townsperson's routines and rounds, and finding on the map the places that they name.

use super::outline::{Fields, Item, Value};
use crate::Grid;
use crate::life::{Patch, Point, Round, Routine, Stay, Unwalkable};
use crate::limits::{KEYS_MAX, ROUNDS_MAX, WAYPOINTS_MAX};
use crate::map::{Place, PlaceKind, Places};
use crate::names::{closest, fold, quote, suggest};
use crate::routes::Routes;
use crate::routine::{DAY_MINUTES, Key, RoutinePoint, hhmm, read_points};
use crate::zone::day_part_of;
use plaza_protocol::{DayPart, Facing, Kind, Tile};

const HOME: &str = "home";

/// The map, as far as routines need it.
pub(super) struct Ground<'a> {
    places: &'a Places,
    pub routes: Routes,
}

impl<'a> Ground<'a> {
    pub fn new(grid: &Grid, places: &'a Places) -> Self {
        Self { places, routes: Routes::new(grid.clone(), places.all().map(|place| place.tile).collect()) }
    }

    /// The place that an item names, if it is of the kind wanted.
    fn find(&mut self, item: &Item, word: &str, is_wanted: fn(PlaceKind) -> bool) -> Option<&'a Place> {
        let (name, places) = (item.text()?, self.places);
        match places.get(name).filter(|place| is_wanted(place.kind)) {
            Some(place) => self.reach(place).map(|_| place),
            None => {
                let known = places.all().filter(|place| is_wanted(place.kind)).map(|place| place.name.as_str());
                item.refuse(format!("the map has no {word} {}", quote(name)), suggest(name, known))
            }
        }
    }

    fn reach(&mut self, place: &Place) -> Option<Tile> {
        place.usable.then(|| self.routes.add_goal(place.tile)).map(|()| place.tile)
    }
}

type Plan = (Vec<(String, Stay)>, Vec<Routine>);

/// None if anything in it is faulty. Without a map, only the spelling is checked.
pub(super) fn read(person: &Fields, kind: Option<Kind>, ground: Option<&mut Ground>) -> Option<Plan> {
    let mut finder = ground.zip(kind).map(|(ground, kind)| Finder::new(person, kind, ground));
    let table = person.need("routines", "[people.routines] with default = \"0600 counter/1230 fountain/2000 home\"")?;
    let (mut routines, mut seen, mut is_sound) = (Vec::new(), Vec::new(), true);
    for entry in table.entries(KEYS_MAX) {
        let keys = keys(entry);
        let points = points(entry, &keys, finder.as_mut());
        is_sound &= points.is_some() && !keys.is_empty();
        for key in keys {
            if seen.contains(&key) {
                is_sound = false;
                entry.fault(format!("there are two routines for {key}"), "remove one");
            } else if seen.len() == KEYS_MAX {
                return table.refuse(format!("there are routines for over {KEYS_MAX} keys"), "remove some");
            }
            seen.push(key);
            let line = entry.at.line.unwrap_or_default();
            routines.extend(points.clone().map(|points| Routine { key, points, line }));
        }
    }
    if !seen.contains(&Key::Default) {
        let is_reported =
            |entry: &Item| Key::parse_list(&entry.key).is_err() && closest(&entry.key, ["default"]).is_some();
        if matches!(&table.value, Value::Table(entries) if !entries.iter().any(is_reported)) {
            table.fault("there is no default routine", "add default = \"...\", for when no other key fits");
        }
        return None;
    }
    finder.filter(|_| is_sound).map(|finder| (finder.finish(), routines))
}

/// What an entry's key stands for. It is empty if that has been reported.
pub(super) fn keys(entry: &Item) -> Vec<Key> {
    Key::parse_list(&entry.key).unwrap_or_else(|slip| {
        if !matches!(entry.value, Value::Broken) {
            entry.fault(slip.problem, slip.mend);
        }
        Vec::new()
    })
}

fn points(entry: &Item, keys: &[Key], finder: Option<&mut Finder>) -> Option<Vec<Point>> {
    if matches!(entry.value, Value::List(_)) {
        return entry.refuse("this routine is a list", "write it as one text, with a slash between each two points");
    }
    let (typed, slips) = read_points(entry.text()?);
    slips.iter().for_each(|slip| entry.fault(&slip.problem, &slip.mend));
    let mut is_sound = slips.is_empty();
    for key in keys.iter().filter(|_| slips.is_empty()) {
        match (key, typed.windows(2).find(|pair| pair[1].minute < pair[0].minute)) {
            (Key::Part(part), _) => warn_of_points_outside(entry, *key, *part, &typed),
            (Key::Date { .. } | Key::Weekday(_), Some(pair)) => {
                is_sound = false;
                let mend = format!("{key} ends at midnight; put the points in order of time, on the 24-hour clock");
                entry.fault(format!("{} comes after {}", hhmm(pair[1].minute), hhmm(pair[0].minute)), mend);
            }
            _ => {}
        }
    }
    let finder = finder?;
    let found: Vec<_> = typed.iter().map(|point| finder.point(entry, point)).collect();
    found.into_iter().collect::<Option<_>>().filter(|_| is_sound)
}

fn warn_of_points_outside(entry: &Item, key: Key, part: DayPart, points: &[RoutinePoint]) {
    let is_within = |minute: u16| day_part_of((minute % DAY_MINUTES).into()) == part;
    let start = (1..DAY_MINUTES).find(|&minute| is_within(minute) && !is_within(minute - 1)).unwrap_or_default();
    let end = (1..DAY_MINUTES).find(|&minute| !is_within(minute) && is_within(minute - 1)).unwrap_or_default();
    let span = format!("{key} lasts from {} until {}", hhmm(start), hhmm(end));
    let opening = points.iter().min_by_key(|point| (start + DAY_MINUTES - point.minute) % DAY_MINUTES);
    for point in points {
        let (time, place) = (hhmm(point.minute), quote(&point.words));
        if !is_within(point.minute) && Some(point) != opening {
            entry.report.warn(&entry.at, format!("{span}, so the point at {time} never comes"), "move or remove it");
        } else if is_within(point.minute) && Some(point) == opening && point.minute != start {
            let mend = format!("begin the routine with a point at {}", hhmm(start));
            entry.report.warn(&entry.at, format!("{span}, so it also begins with its last place, {place}"), mend);
        }
    }
}

/// Turns one townsperson's words into stays.
struct Finder<'f, 'a, 'r> {
    ground: &'f mut Ground<'a>,
    kind: Kind,
    /// The inner None is for a home that has been reported.
    home: Option<Option<&'a Place>>,
    /// Until a routine uses it, each sound round waits here.
    rounds: Vec<(&'f Item<'r>, Option<Round>)>,
    stays: Vec<(String, Stay)>,
}

impl<'f, 'a, 'r> Finder<'f, 'a, 'r> {
    fn new(person: &Fields<'f, 'r>, kind: Kind, ground: &'f mut Ground<'a>) -> Self {
        let home = person.get("home").map(|home| ground.find(home, "door", |kind| kind != PlaceKind::Post));
        let mut rounds: Vec<(&Item, _)> = Vec::new();
        let table = person.get("rounds");
        for item in table.map_or(&[][..], |table| table.entries(ROUNDS_MAX)) {
            let is_taken = |name: &str| fold(name) == fold(&item.key);
            if is_taken(HOME)
                || ground.places.get(&item.key).is_some()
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
        let places = self.ground.places.all().map(|place| place.name.as_str());
        self.rounds.iter().map(|(item, _)| item.key.as_str()).chain([HOME]).chain(places)
    }

    fn knows(&self, name: &str) -> bool {
        let folded = fold(name);
        folded == HOME
            || self.ground.places.get(name).is_some()
            || self.rounds.iter().any(|(it, _)| fold(&it.key) == folded)
    }

    fn point(&mut self, entry: &Item, typed: &RoutinePoint) -> Option<Point> {
        let (name, facing) = self.name_and_facing(entry, typed)?;
        let stay = self.stay(entry, name)?;
        if facing.is_some() && matches!(self.stays[stay].1, Stay::Indoors(_) | Stay::Round(_)) {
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
                entry.refuse(format!("{} is not a facing", quote(last)), suggest(last, ["up", "right", "down", "left"]))
            }
            split => {
                let name = split.map_or(words, |(name, _)| name);
                entry.refuse(format!("the map has no post or door {}", quote(name)), suggest(name, self.names()))
            }
        }
    }

    fn stay(&mut self, entry: &Item, name: &str) -> Option<usize> {
        let place = match (self.home, self.ground.places.get(name)) {
            (Some(home), _) if fold(name) == HOME => Some(home?),
            (None, None) if fold(name) == HOME => {
                return entry
                    .refuse("this townsperson has no home", "add home = \"...\", naming a door, below their id");
            }
            (_, place) => place,
        };
        let name = place.map_or(name, |place| &place.name);
        if let Some(known) = self.stays.iter().position(|(known, _)| fold(known) == fold(name)) {
            return Some(known);
        }
        let named = match place {
            None => {
                let (item, round) = self.rounds.iter_mut().find(|(item, _)| fold(&item.key) == fold(name))?;
                (item.key.clone(), Stay::Round(round.take()?))
            }
            Some(place) => (place.name.clone(), self.stay_at(place, entry)?),
        };
        self.stays.push(named);
        Some(self.stays.len() - 1)
    }

    fn stay_at(&mut self, place: &Place, entry: &Item) -> Option<Stay> {
        let tile = self.ground.reach(place)?;
        Some(match (place.kind, self.kind) {
            (PlaceKind::Door { .. }, _) => Stay::Indoors(tile),
            (PlaceKind::Post, Kind::Post | Kind::Round) => Stay::Stand(tile),
            (PlaceKind::Post, Kind::Wander) => {
                let patch = Patch::around(tile, &self.ground.routes);
                if patch.is_one_tile() {
                    let problem = format!("there is no free tile beside {} to wander to", quote(&place.name));
                    entry.report.warn(&entry.at, problem, "move the post into the open");
                }
                Stay::Wander(patch)
            }
        })
    }

    fn finish(self) -> Vec<(String, Stay)> {
        for (item, _) in self.rounds.iter().filter(|(_, unused)| unused.is_some()) {
            let problem = format!("no routine names the round {}", quote(&item.key));
            item.report.warn(&item.at, problem, "use it like a place, or remove it");
        }
        self.stays
    }
}

fn round(item: &Item, ground: &mut Ground) -> Option<Round> {
    let find = |waypoint| ground.find(waypoint, "post", |kind| kind == PlaceKind::Post);
    let found: Vec<_> = item.list(WAYPOINTS_MAX).iter().map(find).collect();
    let mut posts = found.into_iter().collect::<Option<Vec<_>>>().filter(|_| matches!(item.value, Value::List(_)))?;
    // A round leads back to its start, whether or not that is written again at its end.
    if posts.len() > 2 && posts[0].tile == posts[posts.len() - 1].tile {
        posts.pop();
    }
    let (name, after) = (quote(&item.key), |index: usize| posts[(index + 1) % posts.len()]);
    if posts.is_empty() || (0..posts.len()).any(|index| posts[index].tile == after(index).tile) {
        let mend = "list two posts or more, each on another tile than the one before";
        return item.refuse(format!("the round {name} has a leg that goes nowhere"), mend);
    }
    match Round::new(posts.iter().map(|post| post.tile).collect(), &ground.routes) {
        Ok(round) => {
            if round.dawdles {
                let problem = format!("the legs of the round {name} are so long that some pauses will be over 8 s");
                item.report.warn(&item.at, problem, "add waypoints, no more than about 50 steps apart");
            }
            Some(round)
        }
        Err(Unwalkable(leg)) => {
            let (from, to) = (quote(&posts[leg].name), quote(&after(leg).name));
            item.refuse(format!("the leg from {from} to {to} does not fit in a minute"), "add a waypoint between them")
        }
    }
}

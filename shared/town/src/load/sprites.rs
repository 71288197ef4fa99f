//! The frames under `sprites/`: loose images, and sheets with a JSON file of rectangles.

use crate::faults::{At, Report};
use crate::files::{Source, beside, split_extension};
use crate::images::{Images, part};
use crate::names::{closest, fold, quote, suggest};
use crate::tiled::Node;
use plaza_protocol::drawing::Patch;
use std::collections::{BTreeMap, BTreeSet};

const IMAGE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "webp"];
const FACINGS: [&str; 4] = ["right", "left", "away", "toward"];
const STATES: [&str; 11] = ["idle", "walk", "run", "jump", "fall", "land", "crouch", "climb", "reach", "cheer", "sit"];

#[derive(Default)]
pub(super) struct Sprites {
    frames: BTreeMap<String, (Patch, At)>,
    /// Those with at least one frame.
    names: BTreeSet<String>,
    /// Whether a sheet or an image could not be read, so that any sprite may seem to be missing.
    partial: bool,
}

impl Sprites {
    pub fn read(source: &Source, images: &mut Images) -> Self {
        let Some(paths) = source.below("sprites") else { return Self { partial: true, ..Self::default() } };
        let (mut sprites, mut sheets) = (Self::default(), BTreeSet::new());
        for path in paths.iter().filter(|path| split_extension(path).1 == "json") {
            sheets.insert(format!("{}.png", split_extension(path).0));
            sprites.partial |= sprites.add_sheet(source, path, &paths, images, &mut sheets).is_none();
        }
        let mut loose = BTreeSet::new();
        for path in paths.iter().filter(|path| !sheets.contains(*path)) {
            let (at, (stem, extension)) = (At::file(path), split_extension(path));
            let name = stem.rsplit('/').next().unwrap_or(stem);
            if !IMAGE_EXTENSIONS.contains(&extension.as_str()) {
                if extension != "json" {
                    source.report.warn(&at, "this file is not read", "export it as PNG, or keep it outside sprites/");
                }
            } else if !loose.insert(name) {
                source.report.fault(&at, format!("another file is also the frame {}", quote(name)), "remove one");
            } else if let Some(whole) = images.whole(path, &at) {
                sprites.frames.insert(name.into(), (whole, at));
            } else {
                sprites.partial = true;
            }
        }
        sprites.names = sprites.frames.keys().filter_map(|frame| sprite_of(frame)).map(String::from).collect();
        sprites.warn_of_slips(source.report);
        sprites
    }

    /// Reports a sprite that has no frame.
    pub fn need(&self, sprite: &str, at: &At, report: &Report) {
        if !self.partial && !self.names.contains(sprite) && !report.is_full() {
            let mend = match closest(sprite, self.names.iter().map(String::as_str)) {
                Some(meant) => format!("did you mean {}? Letter case counts in a frame's name", quote(meant)),
                None => format!("draw {}", quote(&format!("sprites/{sprite}_toward_idle0.png"))),
            };
            report.fault(at, format!("the sprite {} has no frames", quote(sprite)), mend);
        }
    }

    /// The sprite that goes by a name, however loosely that is spelt.
    pub fn called(&self, name: &str) -> Option<&String> {
        self.names.get(name).or_else(|| self.names.iter().find(|sprite| fold(sprite) == fold(name)))
    }

    pub fn into_frames(self) -> BTreeMap<String, Patch> {
        self.frames.into_iter().map(|(name, (patch, _))| (name, patch)).collect()
    }

    fn add_sheet(
        &mut self,
        source: &Source,
        path: &str,
        paths: &[String],
        images: &mut Images,
        sheets: &mut BTreeSet<String>,
    ) -> Option<()> {
        let (root, report) = (Node::read(source, path, &At::file(path))?, source.report);
        let namesake = format!("{}.png", split_extension(path).0);
        let named = root.child("meta").and_then(|meta| meta.text("image")).map(|image| beside(path, image));
        let image = named.filter(|_| !paths.contains(&namesake)).unwrap_or(namesake);
        let whole = images.whole(&image, &root.at);
        sheets.insert(image);
        // Packers write either a list of frames with a `filename` each, or one table of them by name.
        let mut frames = Vec::new();
        for node in root.all("frames") {
            match node.text("filename") {
                Some(name) => frames.push((name, node)),
                None => frames.extend(node.children.iter().map(|frame| (frame.tag.as_str(), frame))),
            }
        }
        if frames.is_empty() {
            return report.refuse(&root.at, "this sheet lists no frames", "export it as JSON Hash or JSON Array");
        }
        let (whole, mut is_sound) = (whole?, true);
        for (file_name, node) in frames {
            let (stem, extension) = split_extension(file_name);
            let is_extension = IMAGE_EXTENSIONS.contains(&extension.as_str()) || extension.starts_with("ase");
            let name = if is_extension { stem } else { file_name };
            let name = name.rsplit('/').next().unwrap_or(name);
            match rectangle(name, node, whole, report) {
                None => is_sound = false,
                Some(patch) => {
                    if let Some((_, first)) = self.frames.insert(name.into(), (patch, node.at.clone())) {
                        let problem = format!("the frame {} is also in {}", quote(name), quote(&first.file));
                        report.fault(&node.at, problem, "remove one; only a loose file replaces a sheet's frame");
                    }
                }
            }
        }
        is_sound.then_some(())
    }

    /// Other names are the client's own, unless they look like a figure's frame gone wrong.
    fn warn_of_slips(&self, report: &Report) {
        for (name, (_, at)) in self.frames.iter().filter(|(name, _)| sprite_of(name).is_none()) {
            let mut words = name.rsplitn(3, ['_', '-', ' ']);
            let (Some(last), Some(facing), Some(_)) = (words.next(), words.next(), words.next()) else { continue };
            let state = last.trim_end_matches(|c: char| c.is_ascii_digit());
            let mend = match (FACINGS.contains(&facing), STATES.contains(&state)) {
                (false, true) => suggest(facing, FACINGS),
                (true, false) => suggest(state, STATES),
                (false, false) if closest(facing, FACINGS).and(closest(state, STATES)).is_none() => continue,
                _ => "name it like moss_right_walk0, in lower case and with _ between the words".into(),
            };
            report.warn(at, format!("no figure will show the frame {}", quote(name)), mend);
        }
    }
}

/// `moss` from `moss_right_walk0`.
fn sprite_of(frame: &str) -> Option<&str> {
    let unnumbered = frame.trim_end_matches(|c: char| c.is_ascii_digit());
    let (rest, state) = unnumbered.rsplit_once('_')?;
    let (sprite, facing) = rest.rsplit_once('_')?;
    (FACINGS.contains(&facing) && STATES.contains(&state)).then_some(sprite)
}

fn rectangle(name: &str, node: &Node, whole: Patch, report: &Report) -> Option<Patch> {
    let frame = format!("the frame {}", quote(name));
    if node.flag("rotated") == Some(true) || node.flag("trimmed") == Some(true) {
        return report.refuse(&node.at, format!("{frame} is rotated or trimmed"), "export the sheet with both off");
    }
    let side = |key| node.child("frame")?.whole(key, report);
    let patch = || part(whole, side("x")?, side("y")?, side("w")?, side("h")?);
    patch().or_else(|| {
        let problem = format!("{frame} is not a rectangle within its sheet of {} by {} pixels", whole.3, whole.4);
        report.refuse(&node.at, problem, "export the image and the JSON file again, together")
    })
}

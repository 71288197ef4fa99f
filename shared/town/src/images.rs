//! The images that a town uses. They are measured and served, never decoded.

use crate::faults::At;
use crate::files::Source;
use crate::limits::{FILE_BYTES_MAX, IMAGE_SIDE_MAX};
use imagesize::ImageType;
use plaza_protocol::drawing::Patch;
use std::collections::BTreeMap;

pub(crate) struct Image {
    pub bytes: Vec<u8>,
    pub content_type: &'static str,
}

pub(crate) struct Images<'a> {
    source: &'a Source<'a>,
    /// None for one that has been reported.
    known: BTreeMap<String, Option<Patch>>,
    /// In the order of their indexes.
    pub read: Vec<(String, Image)>,
}

impl<'a> Images<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, known: BTreeMap::new(), read: Vec::new() }
    }

    /// All of an image, which is read the first time that it is wanted.
    pub fn whole(&mut self, path: &str, wanted_at: &At) -> Option<Patch> {
        if !self.known.contains_key(path) {
            let whole = self.add(path, wanted_at);
            self.known.insert(path.into(), whole);
        }
        self.known[path]
    }

    fn add(&mut self, path: &str, wanted_at: &At) -> Option<Patch> {
        let (bytes, report) = (self.source.bytes(path, FILE_BYTES_MAX, wanted_at)?, self.source.report);
        let at = At::file(path);
        // No SVG: it can hold a script.
        let content_type = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) => "image/png",
            Ok(ImageType::Jpeg) => "image/jpeg",
            Ok(ImageType::Gif) => "image/gif",
            Ok(ImageType::Webp) => "image/webp",
            _ if bytes.starts_with(b"version https://git-lfs") => {
                return report.refuse(&at, "this is a Git LFS pointer, not the image", "run `git lfs pull`");
            }
            _ => return report.refuse(&at, "this is not a PNG, JPEG, GIF or WebP image", "export it as PNG"),
        };
        let is_whole = content_type != "image/png" || bytes.windows(4).rev().any(|chunk| chunk == b"IEND");
        let Some(size) = imagesize::blob_size(&bytes).ok().filter(|_| is_whole) else {
            return report.refuse(&at, "this image is damaged or cut short", "export it again");
        };
        if [size.width, size.height].iter().any(|side| !(1..=IMAGE_SIDE_MAX as usize).contains(side)) {
            let problem = format!("this image is {} by {} pixels", size.width, size.height);
            return report.refuse(&at, problem, format!("keep each side within {IMAGE_SIDE_MAX}"));
        }
        self.read.push((path.into(), Image { bytes, content_type }));
        Some(Patch(self.read.len() as u32 - 1, 0, 0, size.width as u32, size.height as u32))
    }
}

/// A rectangle of an image, if it is within the image and not empty.
pub(crate) fn part(whole: Patch, x: u32, y: u32, width: u32, height: u32) -> Option<Patch> {
    let fits = |start: u32, length: u32, side: u32| length > 0 && start.saturating_add(length) <= side;
    (fits(x, width, whole.3) && fits(y, height, whole.4)).then_some(Patch(whole.0, x, y, width, height))
}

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
    /// Each one's width and height, or None for one that has been reported.
    sizes: BTreeMap<String, Option<(u32, u32)>>,
    /// The index of each one that the present drawing uses.
    used: BTreeMap<String, u32>,
    pub read: BTreeMap<String, Image>,
}

impl<'a> Images<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, sizes: BTreeMap::new(), used: BTreeMap::new(), read: BTreeMap::new() }
    }

    /// All of an image, which is read the first time that it is wanted.
    pub fn whole(&mut self, path: &str, wanted_at: &At) -> Option<Patch> {
        if !self.sizes.contains_key(path) {
            let size = self.add(path, wanted_at);
            self.sizes.insert(path.into(), size);
        }
        let ((width, height), next) = (self.sizes[path]?, self.used.len() as u32);
        Some(Patch(*self.used.entry(path.into()).or_insert(next), 0, 0, width, height))
    }

    /// Ends a drawing, and gives the images that it uses in the order of their indexes.
    pub fn list(&mut self) -> Vec<String> {
        let mut used: Vec<_> = std::mem::take(&mut self.used).into_iter().collect();
        used.sort_by_key(|(_, index)| *index);
        used.into_iter().map(|(path, _)| path).collect()
    }

    fn add(&mut self, path: &str, wanted_at: &At) -> Option<(u32, u32)> {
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
        self.read.insert(path.into(), Image { bytes, content_type });
        Some((size.width as u32, size.height as u32))
    }
}

/// A rectangle of an image, if it is within the image and not empty.
pub(crate) fn part(whole: Patch, x: u32, y: u32, width: u32, height: u32) -> Option<Patch> {
    let fits = |start: u32, length: u32, side: u32| length > 0 && start.saturating_add(length) <= side;
    (fits(x, width, whole.3) && fits(y, height, whole.4)).then_some(Patch(whole.0, x, y, width, height))
}

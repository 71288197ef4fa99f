//! The tiles that a wanderer keeps to.

use crate::routes::{Routes, STRAIGHT, beside};
use plaza_protocol::Tile;

const REACH: i32 = 2;

/// The free tiles within two of a post that can be reached without leaving that box, each with its steps from the post.
#[derive(Debug)]
pub(crate) struct Patch(Vec<(Tile, i64)>);

impl Patch {
    pub fn around(post: Tile, routes: &Routes) -> Self {
        let (mut patch, mut done) = (Self(vec![(post, 0)]), 0);
        while let Some(&(tile, steps)) = patch.0.get(done) {
            for next in STRAIGHT.map(|way| beside(tile, way)) {
                let in_box = (next.x - post.x).abs().max((next.y - post.y).abs()) <= REACH;
                if in_box && routes.is_free(next) && patch.steps_home(next).is_none() {
                    patch.0.push((next, steps + 1));
                }
            }
            done += 1;
        }
        patch
    }

    pub fn is_one_tile(&self) -> bool {
        self.0.len() == 1
    }

    pub(super) fn post(&self) -> Tile {
        self.0[0].0
    }

    /// None outside the patch.
    pub(super) fn steps_home(&self, from: Tile) -> Option<i64> {
        self.0.iter().find(|(tile, _)| *tile == from).map(|(_, steps)| *steps)
    }
}

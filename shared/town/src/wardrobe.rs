//! What a collector may look like.

use crate::names::quote;
use plaza_protocol::{Dye, Slot};

#[derive(Debug, Default)]
pub(crate) struct Wardrobe {
    /// Back to front. No piece is in two slots.
    pub slots: Vec<Slot>,
    pub dyes: Vec<Dye>,
    pub default: String,
    pub echoes: Vec<String>,
}

impl Wardrobe {
    /// Some dyes are for townspeople alone, and no collector sees their names.
    pub fn dyes_on_offer(&self) -> Vec<String> {
        let offered = |name: &String| self.slots.iter().any(|slot| slot.dyes.contains(name));
        self.dyes.iter().map(|dye| dye.name.clone()).filter(offered).collect()
    }

    /// The figure with its layers in the slots' order, built from the town's own words, or why there is none.
    pub fn figure(&self, asked: &str) -> Result<String, String> {
        let mut worn = vec![None; self.slots.len()];
        for layer in asked.split('+') {
            let (piece, dye) = layer.split_once('.').map_or((layer, None), |(piece, dye)| (piece, Some(dye)));
            let place = self.slots.iter().position(|slot| slot.names.iter().any(|name| name == piece));
            let place = place.ok_or_else(|| format!("no slot has the piece {}", quote(piece)))?;
            let slot = &self.slots[place];
            match dye {
                None if !slot.dyes.is_empty() => return Err(format!("{} needs a dye", quote(piece))),
                Some(dye) if !slot.dyes.iter().any(|name| name == dye) => {
                    return Err(format!("the slot {} has no dye {}", quote(&slot.slot), quote(dye)));
                }
                _ => {}
            }
            if worn[place].replace(layer).is_some() {
                return Err(format!("the slot {} is filled twice", quote(&slot.slot)));
            }
        }
        match self.slots.iter().zip(&worn).find(|(slot, layer)| !slot.optional && layer.is_none()) {
            Some((slot, _)) => Err(format!("the slot {} is empty", quote(&slot.slot))),
            None => Ok(worn.into_iter().flatten().collect::<Vec<_>>().join("+")),
        }
    }
}

//! JSON files as nodes. They are built while parsing, so a layer's tiles cost four bytes each and nodes know their line.

use super::node::{Broken, Node, spend};
use crate::faults::At;
use crate::limits::{ATTRIBUTE_BYTES_MAX, NESTING_MAX};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::{fmt, io};

pub(super) fn parse(text: &str, file: &At, elements_left: &Cell<usize>) -> Result<Node, Broken> {
    let reading = Reading { file, line: Cell::new(1), elements_left };
    let mut parser = serde_json::Deserializer::from_reader(CountingLines(text.as_bytes(), &reading.line));
    let mut top = Node::new("", file.clone());
    let parsed = Member { reading: &reading, parent: &mut top, key: "", depth: 0 }.deserialize(&mut parser);
    parsed.and_then(|()| parser.end()).map_err(|error| (reading.line.get(), error.to_string()))?;
    let mut root = top.children.pop().ok_or((1, "it is not a JSON object".to_string()))?;
    // Old versions of Tiled did not say what a file is.
    let untold = if root.text("orientation").is_some() { "map" } else { "tileset" };
    root.tag = root.text("type").unwrap_or(untold).into();
    Ok(root)
}

struct Reading<'a> {
    file: &'a At,
    line: Cell<u32>,
    elements_left: &'a Cell<usize>,
}

/// serde_json takes a byte at a time from a reader, so the count keeps step with it.
struct CountingLines<'a>(&'a [u8], &'a Cell<u32>);

impl io::Read for CountingLines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(slot), Some((&byte, rest))) = (buffer.first_mut(), self.0.split_first()) else { return Ok(0) };
        (*slot, self.0) = (byte, rest);
        self.1.set(self.1.get() + u32::from(byte == b'\n'));
        Ok(1)
    }
}

/// The value under `key`, which goes into `parent`: an object as a child, and a scalar as an attribute.
struct Member<'a> {
    reading: &'a Reading<'a>,
    parent: &'a mut Node,
    key: &'a str,
    depth: usize,
}

impl Member<'_> {
    fn scalar<E: Error>(self, value: impl ToString) -> Result<(), E> {
        spend(self.reading.elements_left).map_err(E::custom)?;
        self.parent.set(self.key, value.to_string());
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Member<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.depth > NESTING_MAX {
            return Err(Error::custom(format!("it is nested over {NESTING_MAX} deep")));
        }
        // A list repeats its key for each of its members.
        if self.key.len() > ATTRIBUTE_BYTES_MAX / 4 {
            return Err(Error::custom("a key is far too long"));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Member<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.scalar(format_args!("{value:?}"))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Self { reading, parent, key, depth } = self;
        if key == "data" {
            while let Some(gid) = list.next_element()? {
                parent.cells.push(gid);
            }
            return Ok(());
        }
        let key = match key {
            "tilesets" => "tileset",
            "tiles" => "tile",
            "objects" => "object",
            "chunks" => "chunk",
            "properties" => "property",
            "animation" => "frame",
            other => other,
        };
        while list.next_element_seed(Member { reading, parent, key, depth: depth + 1 })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let Self { reading, parent, key, depth } = self;
        spend(reading.elements_left).map_err(Error::custom)?;
        let mut node = Node::new(key, reading.file.on_line(reading.line.get()));
        while let Some(key) = members.next_key::<String>()? {
            members.next_value_seed(Member { reading, parent: &mut node, key: &key, depth: depth + 1 })?;
        }
        adopt(parent, node);
        Ok(())
    }
}

fn adopt(parent: &mut Node, mut node: Node) {
    match node.tag.as_str() {
        "layers" => {
            node.tag =
                node.text("type").map_or("layer", |kind| if kind == "tilelayer" { "layer" } else { kind }).into();
            parent.children.push(node);
        }
        // Before Tiled 1.2, properties were keyed by name and tiles by id.
        "properties" => parent.children.extend(as_properties(node)),
        "tiles" | "tileproperties" => {
            for mut keyed in node.children {
                let mut tile = Node::new("tile", keyed.at.clone());
                tile.set("id", keyed.tag.clone());
                if node.tag == "tiles" {
                    tile.attributes.append(&mut keyed.attributes);
                    tile.children = keyed.children;
                } else {
                    tile.children.extend(as_properties(keyed));
                }
                parent.children.push(tile);
            }
        }
        _ => parent.children.push(node),
    }
}

fn as_properties(keyed: Node) -> impl Iterator<Item = Node> {
    keyed.attributes.into_iter().map(move |(name, value)| {
        let mut property = Node::new("property", keyed.at.clone());
        property.set("name", name);
        property.set("value", value);
        property
    })
}

//! TMX, TSX and TX files as nodes. It never recurses and expands no entity but XML's own five.

use super::node::{Broken, Node, spend};
use crate::faults::{At, LineStarts};
use crate::limits::NESTING_MAX;
use crate::names::quote;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::cell::Cell;

pub(super) fn parse(text: &str, file: &At, elements_left: &Cell<usize>) -> Result<Node, Broken> {
    let lines = LineStarts::of(text);
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<(Node, String)> = Vec::new();
    loop {
        let line = lines.line(reader.buffer_position() as usize);
        let broken = |why: String| (line, why);
        match reader.read_event().map_err(|error| broken(error.to_string()))? {
            Event::Start(_) if open.len() == NESTING_MAX => {
                return Err(broken(format!("it is nested over {NESTING_MAX} deep")));
            }
            Event::Start(start) => {
                let uncounted = Cell::new(2);
                let is_cell = open.last().is_some_and(|(parent, _)| is_cell(start.name().0, parent));
                let node = begin(&start, file.on_line(line), if is_cell { &uncounted } else { elements_left });
                open.push((node.map_err(broken)?, String::new()));
            }
            Event::End(_) => {
                let (node, content) = open.pop().ok_or_else(|| broken("a tag is closed twice".into()))?;
                match open.last_mut() {
                    Some((parent, _)) => adopt(parent, node, content).map_err(broken)?,
                    None => return Ok(node),
                }
            }
            Event::Text(part) => open.last_mut().into_iter().for_each(|(_, content)| content.push_str(&part)),
            Event::CData(part) => open.last_mut().into_iter().for_each(|(_, content)| content.push_str(&part)),
            Event::GeneralRef(entity) => {
                let named = resolve_xml_entity(&entity).and_then(|text| text.chars().next());
                let c = entity.resolve_char_ref().ok().flatten().or(named).unwrap_or(char::REPLACEMENT_CHARACTER);
                open.last_mut().into_iter().for_each(|(_, content)| content.push(c));
            }
            Event::Eof => return Err(broken("it ends too soon".into())),
            _ => {}
        }
    }
}

fn is_cell(tag: &str, parent: &Node) -> bool {
    tag == "tile" && matches!(parent.tag.as_str(), "data" | "chunk")
}

fn begin(start: &BytesStart, at: At, elements_left: &Cell<usize>) -> Result<Node, String> {
    spend(elements_left)?;
    let mut node = Node::new(start.name().0, at);
    for attribute in start.attributes().with_checks(false) {
        spend(elements_left)?;
        let attribute = attribute.map_err(|error| error.to_string())?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| error.to_string())?;
        node.set(attribute.key.0, value.into_owned());
    }
    Ok(node)
}

/// Flattens the wrappers that JSON does without.
fn adopt(parent: &mut Node, mut node: Node, content: String) -> Result<(), String> {
    if !content.trim().is_empty() {
        node.set(if node.tag == "property" { "value" } else { "data" }, content);
    }
    match node.tag.as_str() {
        "properties" | "animation" => parent.children.append(&mut node.children),
        "data" => {
            parent.attributes.append(&mut node.attributes);
            parent.children.append(&mut node.children);
            parent.cells = node.cells;
        }
        "image" => {
            let kept = [
                ("source", "image"),
                ("width", "imagewidth"),
                ("height", "imageheight"),
                ("trans", "transparentcolor"),
                ("data", "imagedata"),
            ];
            for (key, renamed) in kept {
                parent.set(renamed, node.text(key).unwrap_or_default().into());
            }
        }
        "ellipse" | "point" | "capsule" => parent.set(&node.tag, "true".into()),
        tag if is_cell(tag, parent) => {
            let gid = node.text("gid").unwrap_or("0");
            parent.cells.push(gid.parse().map_err(|_| format!("{} is not a tile's number", quote(gid)))?);
        }
        _ => parent.children.push(node),
    }
    Ok(())
}

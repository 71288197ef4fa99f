//! Generates the Swift package's types from this crate's source. `PLAZA_UPDATE=1 cargo test -p plaza-protocol` writes
//! them.

mod read;
mod write;

use crate::limits;
use heck::ToLowerCamelCase;

const HEADER: &str = "// Generated from the Rust types: PLAZA_UPDATE=1 cargo test -p plaza-protocol
// swift-format-ignore-file
";

/// Each Swift file's name and text.
fn generated() -> [(&'static str, String); 4] {
    let declare = |sources: &[&str], access| -> String {
        sources.iter().flat_map(|source| read::types(source)).map(|it| write::declaration(&it, access)).collect()
    };
    let messages =
        [include_str!("../from_client.rs"), include_str!("../to_client.rs"), include_str!("../townsfolk.rs")];
    let town = [include_str!("../words.rs"), include_str!("../reasons.rs"), include_str!("../town.rs")];
    let limit = |(name, value): &(&str, i64)| {
        let kind = if name.contains("_MS") || name.ends_with("_MICROS") { "Double" } else { "Int" };
        format!("    static let {}: {kind} = {value}\n", name.to_lower_camel_case())
    };
    [
        ("Messages", declare(&messages, "")),
        ("Town", declare(&town, "public ")),
        ("Drawing", declare(&[include_str!("../drawing.rs")], "public ")),
        ("Limits", format!("\nenum Limits {{\n{}}}\n", limits::ALL.iter().map(limit).collect::<String>())),
    ]
}

#[test]
fn the_generated_swift_is_current() {
    for (name, text) in generated() {
        let path = format!("{}/../../services/web/swift/Sources/Generated/{name}.swift", env!("CARGO_MANIFEST_DIR"));
        let text = format!("{HEADER}{text}");
        if std::env::var_os("PLAZA_UPDATE").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap() == text, "run PLAZA_UPDATE=1 cargo test -p plaza-protocol");
    }
}

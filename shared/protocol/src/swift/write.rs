//! Writes a type as Swift, with its `Codable` conformance.

use super::read::{Case, Field, Payload, Shape, Type};

/// A client could do nothing sensible with a fifth of either. Every other list of words may grow.
const CLOSED: [&str; 2] = ["Facing", "DayPart"];

/// `access` is empty, or ends in a space.
pub fn declaration(Type { name: path, docs, shape }: &Type, access: &str) -> String {
    let (parent, name) = path.split_once('.').map_or((None, path.as_str()), |(parent, name)| (Some(parent), name));
    let (head, members, coding) = match shape {
        Shape::Record(fields) => {
            let member = |it: &Field| documented(&it.docs, format!("{access}var {}: {}", escaped(&it.name), it.kind));
            let members = fields.iter().flat_map(member).collect();
            (format!("struct {name}: Hashable, Sendable"), members, Some(record_coding(fields)))
        }
        Shape::Words(cases) if CLOSED.contains(&name) => {
            let members = cases.iter().flat_map(|it| documented(&it.docs, format!("case {}", it.key))).collect();
            (format!("enum {name}: String, CaseIterable, Codable, Sendable"), members, None)
        }
        Shape::Words(cases) => (format!("struct {name}: OpenEnum"), open_words(cases, access), None),
        Shape::Messages(cases) => {
            let mut members: Vec<_> = cases.iter().flat_map(|it| documented(&it.docs, message_case(it))).collect();
            if !cases.iter().any(|it| matches!(it.payload, Payload::Untagged(_))) {
                members.extend(["/// From a later release.".into(), "case unknown".into()]);
            }
            (format!("enum {name}: Hashable, Sendable"), members, Some(message_coding(cases)))
        }
    };
    let mut lines = [docs.clone(), block(format!("{access}{head}"), members)].concat();
    if let Some(parent) = parent {
        lines = block(format!("extension {parent}"), lines);
    }
    if let Some(Coding { reads, writes }) = coding {
        let reads = [vec!["let fields = try FieldReader(decoder)".into()], reads].concat();
        let writes = [vec!["var fields = FieldWriter(encoder)".into()], writes].concat();
        let functions = [
            block(format!("{access}init(from decoder: any Decoder) throws"), reads),
            block(format!("{access}func encode(to encoder: any Encoder) throws"), writes),
        ];
        lines.push(String::new());
        lines.extend(block(format!("extension {path}: Codable"), functions.join(&String::new())));
    }
    format!("\n{}\n", lines.join("\n"))
}

struct Coding {
    reads: Vec<String>,
    writes: Vec<String>,
}

fn record_coding(fields: &[Field]) -> Coding {
    Coding {
        reads: fields.iter().map(|it| format!("self.{} = try {}", it.name, reading(it))).collect(),
        writes: fields.iter().map(|it| writing(it, "self.")).collect(),
    }
}

fn message_coding(cases: &[Case]) -> Coding {
    let (mut reads, mut writes) =
        (vec!["switch try fields.read(\"t\") as String {".into()], vec!["switch self {".into()]);
    let mut otherwise = None;
    for Case { key, name, payload, .. } in cases {
        let tag = format!("try fields.write(\"t\", \"{key}\")");
        let (bound, body) = match payload {
            Payload::Fields(fields) => {
                let arguments = joined(fields, |it| format!("{}: {}", it.name, reading(it)));
                reads.push(format!("case \"{key}\": self = try .{name}({arguments})"));
                let body = [tag].into_iter().chain(fields.iter().map(|it| writing(it, ""))).collect();
                (joined(fields, |it| format!("let {}", it.name)), body)
            }
            Payload::Record(kind) => {
                reads.push(format!("case \"{key}\": self = try .{name}({kind}(from: decoder))"));
                ("let inner".into(), vec![tag, "try inner.encode(to: encoder)".into()])
            }
            Payload::Untagged(kind) => {
                otherwise = Some(format!("try .{name}({kind}(from: decoder))"));
                ("let inner".into(), vec!["try inner.encode(to: encoder)".into()])
            }
        };
        writes.push(format!("case .{name}({bound}):"));
        writes.extend(indented(body));
    }
    if otherwise.is_none() {
        writes.push("case .unknown: break".into());
    }
    reads.extend([format!("default: self = {}", otherwise.unwrap_or(".unknown".into())), "}".into()]);
    writes.push("}".into());
    Coding { reads, writes }
}

fn message_case(Case { name, payload, .. }: &Case) -> String {
    let declared = |it: &Field| match empty(it) {
        Some(value) => format!("{}: {} = {value}", it.name, it.kind),
        None => format!("{}: {}", it.name, it.kind),
    };
    match payload {
        Payload::Fields(fields) => format!("case {name}({})", joined(fields, declared)),
        Payload::Record(kind) | Payload::Untagged(kind) => format!("case {name}({kind})"),
    }
}

fn open_words(cases: &[Case], access: &str) -> Vec<String> {
    let word =
        |it: &Case| documented(&it.docs, format!("{access}static let {} = Self(rawValue: \"{}\")", it.name, it.key));
    let raw = ["let rawValue: String", "init(rawValue: String) { self.rawValue = rawValue }"];
    cases.iter().flat_map(word).chain([String::new()]).chain(raw.map(|line| format!("{access}{line}"))).collect()
}

fn reading(field: &Field) -> String {
    match empty(field) {
        Some("nil") => format!("fields.readIfPresent(\"{}\")", field.key),
        Some(value) => format!("fields.readIfPresent(\"{}\") ?? {value}", field.key),
        None => format!("fields.read(\"{}\")", field.key),
    }
}

fn writing(field: &Field, owner: &str) -> String {
    let unless = empty(field).map(|value| format!(", unless: {value}")).unwrap_or_default();
    format!("try fields.write(\"{}\", {owner}{}{unless})", field.key, field.name)
}

/// What a field is when it is left out, if it may be.
fn empty(Field { kind, has_default, .. }: &Field) -> Option<&'static str> {
    match kind.as_str() {
        optional if optional.ends_with('?') => Some("nil"),
        _ if !has_default => None,
        "Bool" => Some("false"),
        "String" => Some("\"\""),
        "Int" | "Double" => Some("0"),
        dictionary if dictionary.contains(':') => Some("[:]"),
        _ => Some("[]"),
    }
}

fn escaped(name: &str) -> String {
    if name == "class" { format!("`{name}`") } else { name.into() }
}

fn joined(fields: &[Field], each: impl Fn(&Field) -> String) -> String {
    fields.iter().map(each).collect::<Vec<_>>().join(", ")
}

fn documented(docs: &[String], line: String) -> Vec<String> {
    [docs, &[line]].concat()
}

fn indented(lines: Vec<String>) -> Vec<String> {
    lines.into_iter().map(|line| if line.is_empty() { line } else { format!("    {line}") }).collect()
}

fn block(head: String, body: Vec<String>) -> Vec<String> {
    [vec![format!("{head} {{")], indented(body), vec!["}".into()]].concat()
}

//! Reads the types that go on the wire, and names them as Swift does.

use heck::{ToLowerCamelCase, ToSnakeCase};
use syn::{Attribute, Expr, Fields, GenericArgument, Item, Lit, Meta, PathArguments};

/// These are written in Swift itself: they are arrays, bare values or untagged on the wire, or are its own API. A new
/// type of those shapes fails here until it is listed, and then in Swift until it is written.
const WRITTEN: [&str; 14] = [
    "ServerMs",
    "Seat",
    "LineId",
    "Epoch",
    "CollectorId",
    "Private",
    "HideList",
    "Tile",
    "Step",
    "Patch",
    "Property",
    "Unlock",
    "Signals",
    "Age",
];

pub struct Type {
    /// With a dot if it is nested in another.
    pub name: String,
    pub docs: Vec<String>,
    pub shape: Shape,
}

pub enum Shape {
    Record(Vec<Field>),
    Words(Vec<Case>),
    /// Told apart by `t`.
    Messages(Vec<Case>),
}

pub struct Field {
    pub key: String,
    pub name: String,
    pub docs: Vec<String>,
    pub kind: String,
    pub has_default: bool,
}

pub struct Case {
    pub key: String,
    pub name: String,
    pub docs: Vec<String>,
    pub payload: Payload,
}

pub enum Payload {
    Fields(Vec<Field>),
    /// A record, whose fields are beside `t`.
    Record(String),
    /// Another set of messages, with tags of its own.
    Untagged(String),
}

pub fn types(source: &str) -> Vec<Type> {
    let items = syn::parse_file(source).unwrap().items;
    let read = |item: &Item| {
        let (ident, attrs) = match item {
            Item::Struct(it) => (&it.ident, &it.attrs),
            Item::Enum(it) => (&it.ident, &it.attrs),
            _ => return None,
        };
        if !has(attrs, "derive", "Serialize") || WRITTEN.iter().any(|name| ident == name) {
            return None;
        }
        let shape = match item {
            Item::Struct(it) => Shape::Record(fields(&it.fields, &items)),
            Item::Enum(it) => {
                assert!(has(attrs, "serde", "snake_case"), "write {ident} in Swift, and list it");
                let on_the_wire = it.variants.iter().filter(|it| !has(&it.attrs, "serde", "skip_deserializing"));
                let cases = on_the_wire.map(|variant| case(variant, &items)).collect();
                if has(attrs, "serde", "tag") { Shape::Messages(cases) } else { Shape::Words(cases) }
            }
            _ => unreachable!(),
        };
        Some(Type { name: renamed(&ident.to_string()).into(), docs: docs(attrs), shape })
    };
    items.iter().filter_map(read).collect()
}

fn case(variant: &syn::Variant, items: &[Item]) -> Case {
    let payload = match &variant.fields {
        Fields::Unnamed(it) if has(&variant.attrs, "serde", "untagged") => Payload::Untagged(kind(&it.unnamed[0].ty)),
        Fields::Unnamed(it) => Payload::Record(kind(&it.unnamed[0].ty)),
        named => Payload::Fields(fields(named, items)),
    };
    let rename = words(&variant.attrs, "serde").into_iter().skip_while(|word| word != "rename").nth(1);
    let key = rename.unwrap_or_else(|| variant.ident.to_string().to_snake_case());
    Case { name: key.to_lower_camel_case(), key, docs: docs(&variant.attrs), payload }
}

fn fields(list: &Fields, items: &[Item]) -> Vec<Field> {
    let read = |field: &syn::Field| {
        let key = field.ident.as_ref().expect("write a tuple struct in Swift, and list it").to_string();
        assert!(!has(&field.attrs, "serde", "rename"), "{key} is renamed");
        let kind = kind(&field.ty);
        if has(&field.attrs, "serde", "flatten") {
            let inner = items.iter().find_map(|item| match item {
                Item::Struct(it) if it.ident == kind => Some(&it.fields),
                _ => None,
            });
            return fields(inner.expect("a flattened struct is in the same file"), items);
        }
        let has_default = has(&field.attrs, "serde", "default") && !kind.ends_with('?');
        vec![Field { name: key.to_lower_camel_case(), key, docs: docs(&field.attrs), kind, has_default }]
    };
    list.iter().flat_map(read).collect()
}

fn kind(rust: &syn::Type) -> String {
    if let syn::Type::Tuple(tuple) = rust {
        let parts: Vec<_> = tuple.elems.iter().map(kind).collect();
        return match parts.join(", ").as_str() {
            "Int, Int" | "Double, Double" => format!("SIMD2<{}>", parts[0]),
            "Int, Int, Int" => "Footstep".into(),
            "Drawing.Patch, Int" => "Drawing.TileFrame".into(),
            "Int, Drawing.Layer" => "Drawing.OccasionLayer".into(),
            other => panic!("write a Swift type for ({other})"),
        };
    }
    let syn::Type::Path(path) = rust else { panic!("only paths and tuples have Swift types") };
    let last = path.path.segments.last().unwrap();
    let inner = |index: usize| match &last.arguments {
        PathArguments::AngleBracketed(it) if let GenericArgument::Type(inner) = &it.args[index] => kind(inner),
        _ => panic!("{} has no such argument", last.ident),
    };
    match last.ident.to_string().as_str() {
        "Box" => inner(0),
        "Option" => format!("{}?", inner(0)),
        "Vec" => format!("[{}]", inner(0)),
        "BTreeMap" => format!("[{}: {}]", inner(0), inner(1)),
        name => renamed(name).into(),
    }
}

/// A name that an app would take for a view of its own, or that is too plain to be global, gets another.
fn renamed(rust: &str) -> &str {
    match rust {
        "bool" => "Bool",
        "u8" | "u32" | "i32" | "i64" | "Seat" | "Epoch" | "LineId" => "Int",
        "f32" | "f64" | "ServerMs" => "Double",
        "CollectorId" | "Private" => "String",
        "HideList" => "[String]",
        "Labels" => "[String: [String: String]]",
        "TownView" => "Town",
        "MapView" => "Interior",
        "Kind" => "Townsperson.Kind",
        "PersonLines" => "Townsperson.Lines",
        "Property" => "MapObject.Property",
        "CellOrder" => "Drawing.CellOrder",
        "Patch" => "Drawing.Patch",
        "TileArt" => "Drawing.TileArt",
        "Layer" => "Drawing.Layer",
        "Plane" => "Drawing.Plane",
        "Stamp" => "Drawing.Stamp",
        "Light" => "Drawing.Light",
        "Size" => "Drawing.Size",
        same => same,
    }
}

/// Whether an attribute such as `#[serde(...)]` holds that word.
fn has(attrs: &[Attribute], name: &str, word: &str) -> bool {
    words(attrs, name).iter().any(|it| it == word)
}

fn words(attrs: &[Attribute], name: &str) -> Vec<String> {
    let lists = attrs.iter().filter_map(|attr| attr.meta.require_list().ok()).filter(|list| list.path.is_ident(name));
    let texts: Vec<_> = lists.map(|list| list.tokens.to_string()).collect();
    let pieces = texts.iter().flat_map(|text| text.split([' ', '\n', ',', '"', '=']));
    pieces.filter(|piece| !piece.is_empty()).map(String::from).collect()
}

fn docs(attrs: &[Attribute]) -> Vec<String> {
    let text = |attr: &Attribute| match &attr.meta {
        Meta::NameValue(doc) if let Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) = &doc.value => {
            Some(format!("///{}", text.value()))
        }
        _ => None,
    };
    attrs.iter().filter_map(text).collect()
}

//! Generates the SDK's types. `PLAZA_UPDATE=1 cargo test -p plaza-protocol` writes them.

use crate::drawing::*;
use crate::*;
use ts_rs::{Config, TS};

fn generated() -> String {
    let config = Config::new().with_large_int("number");
    let mut text = String::from("// Generated from the Rust types: PLAZA_UPDATE=1 cargo test -p plaza-protocol\n\n");
    macro_rules! declare {
        ($($kind:ty),*) => { $(text += &format!("{}export {}\n\n", <$kind>::docs().unwrap_or_default(), <$kind>::decl(&config));)* };
    }
    declare!(ServerMs, Seat, LineId, Epoch, CollectorId, Tile, Facing, DayPart);
    declare!(FromClient, Hello, Signals, Age, Private, HideList);
    declare!(ToClient, Welcome, Roster, TownTime, Collector, Step, Echo, Refusal, Goodbye, TokenFault);
    declare!(TownView, Door, MapObject, Property, Townsperson, Kind, PersonLines, Line, Unlock, Slot, Dye, HandleWords);
    declare!(LabelKind, MapView, Bench, Sign, SignLine, Home);
    declare!(Quiet, Whereabouts, Inside, TownEvent);
    declare!(Drawing, Patch, TileArt, Layer, Plane, Stamp, Light, Size);
    text.extend(limits::ALL.iter().map(|(name, value)| format!("export const {name} = {value};\n")));
    text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[test]
fn the_generated_typescript_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../services/web/sdk/src/protocol.ts");
    if std::env::var_os("PLAZA_UPDATE").is_some() {
        std::fs::write(path, generated()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == generated(), "run PLAZA_UPDATE=1 cargo test -p plaza-protocol");
}

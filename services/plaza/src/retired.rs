//! The file of retired lines.

use crate::Fault;
use plaza_gateway::Gateway;
use plaza_protocol::LineId;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

const READ_EVERY: Duration = Duration::from_secs(10);
const BYTES_MAX: u64 = 1 << 20;

/// A fault ends start-up. Later on it is logged, and no line comes back because of it.
pub fn watch(path: PathBuf, gateway: Rc<Gateway>) -> Result<(), Fault> {
    let (mut retired, fault) = read(&path);
    fault.map_or(Ok(()), Err)?;
    actix::spawn(async move {
        let mut last_fault = None;
        loop {
            gateway.retire(retired.clone());
            tokio::time::sleep(READ_EVERY).await;
            let path = path.clone();
            let Ok((ids, fault)) = tokio::task::spawn_blocking(move || read(&path)).await else { continue };
            retired = if fault.is_some() { &retired | &ids } else { ids };
            if let Some(fault) = fault.as_ref().filter(|_| fault != last_fault) {
                tracing::warn!("{fault}; the lines that were retired stay so");
            }
            last_fault = fault;
        }
    });
    Ok(())
}

fn read(path: &Path) -> (BTreeSet<LineId>, Option<Fault>) {
    let mut text = String::new();
    let (ids, fault) = match File::open(path).and_then(|file| file.take(BYTES_MAX + 1).read_to_string(&mut text)) {
        Ok(size) if size as u64 > BYTES_MAX => (BTreeSet::new(), Some("it is larger than 1 MiB".into())),
        Ok(_) => parse(&text),
        Err(error) => (BTreeSet::new(), Some(error.to_string())),
    };
    (ids, fault.map(|fault| format!("--retired-lines {}: {fault}", path.display())))
}

/// The ids that can be read, and the first line that can't. `#` begins a comment.
fn parse(text: &str) -> (BTreeSet<LineId>, Option<Fault>) {
    let (mut ids, mut fault) = (BTreeSet::new(), None);
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let word = line.split('#').next().unwrap_or_default().trim();
        match word.parse() {
            Ok(id) => _ = ids.insert(LineId(id)),
            Err(_) if word.is_empty() => {}
            Err(_) => _ = fault.get_or_insert(format!("line {number} is not one whole number")),
        }
    }
    (ids, fault)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_is_read_as_people_type_it() {
        assert_eq!(parse("\u{feff}101\r\n\r\n  7 # too teasing\r\n# 9\r\n"), ([LineId(7), LineId(101)].into(), None));
    }

    #[test]
    fn a_typo_is_named_and_the_other_lines_still_count() {
        assert_eq!(parse("1\n2, 3\n4"), ([LineId(1), LineId(4)].into(), Some("line 2 is not one whole number".into())));
    }
}

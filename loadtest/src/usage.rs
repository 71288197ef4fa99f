//! What processes on this machine have used, from Linux's `/proc`.

use crate::Trouble;
use std::fs::read_to_string;
use std::time::Duration;

/// `/proc` counts in hundredths of a second on every architecture in use.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// User and system time, of all threads.
    pub cpu: Duration,
    pub resident_kib: u64,
}

impl Usage {
    /// The sum over those processes.
    pub fn of(pids: &[u32]) -> Result<Self, Trouble> {
        pids.iter().try_fold(Self::default(), |sum, pid| {
            let read = |file| read_to_string(format!("/proc/{pid}/{file}")).ok();
            let one = read("stat").zip(read("status")).and_then(|(stat, status)| Self::parse(&stat, &status));
            let one = one
                .ok_or_else(|| Trouble(format!("cannot read /proc/{pid}: is that a process on this Linux machine?")))?;
            Ok(Self { cpu: sum.cpu + one.cpu, resident_kib: sum.resident_kib + one.resident_kib })
        })
    }

    fn parse(stat: &str, status: &str) -> Option<Self> {
        // The program's name comes before, and may hold spaces and brackets.
        let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
        let ticks = times.map(|ticks| ticks.parse::<u32>().ok()).sum::<Option<u32>>()?;
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
        Some(Self { cpu: TICK * ticks, resident_kib: resident.split_whitespace().next()?.parse().ok()? })
    }
}

#[test]
fn user_and_system_time_are_added() {
    let usage = Usage::parse("7 (a) b) S 1 7 7 0 -1 4194304 90 0 0 0 120 30 5 5 20", "Name:\ta\nVmRSS:\t  2048 kB\n");
    assert_eq!(usage, Some(Usage { cpu: Duration::from_millis(1_500), resident_kib: 2_048 }));
}

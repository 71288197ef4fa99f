//! Finds the most rooms that stay within the limits: doubles until a trial fails, then halves the difference.

use super::trial::Trial;
use crate::Trouble;
use crate::report::{Outcome, Ramp, Report, Rung};

pub struct Search {
    first: usize,
    most: usize,
    held: Option<usize>,
    failed: Option<usize>,
}

impl Search {
    pub fn new(first: usize, most: usize) -> Self {
        Self { first, most, held: None, failed: None }
    }

    /// Each trial has a fresh crowd. The report is that of the largest that held, or else of the last.
    pub async fn run(mut self, trial: &Trial<'_>) -> Result<Outcome, Trouble> {
        let (mut rungs, mut best) = (Vec::<Rung>::new(), None::<Report>);
        while let Some(rooms) = self.next() {
            let mut report = match trial.run(rooms).await {
                Ok(report) => report,
                Err(trouble) if best.is_none() => return Err(trouble),
                Err(trouble) => {
                    eprintln!("The ramp stops before {rooms} rooms: {trouble}");
                    break;
                }
            };
            if trial.is_interrupted() {
                best.get_or_insert(report);
                break;
            }
            // Memory that a larger crowd has used is not given back.
            if let Some(server) = report.server.as_mut().filter(|_| self.failed.is_some()) {
                server.kib_per_connection = None;
            }
            self.record(rooms, report.passed);
            let rung = Rung::of(&report);
            eprintln!("{rung}");
            rungs.push(rung);
            if report.passed || self.held.is_none() {
                best = Some(report);
            }
        }
        let report = best.expect("there is always a first trial");
        Ok(Outcome { report, ramp: Some(Ramp::new(rungs)) })
    }

    fn next(&self) -> Option<usize> {
        match (self.held, self.failed) {
            (None, None) => Some(self.first),
            (Some(held), None) => (held < self.most).then(|| (2 * held).min(self.most)),
            // Runs differ by more than a twentieth anyway.
            (held, Some(failed)) => {
                let held = held.unwrap_or(0);
                (failed - held > (held / 20).max(1)).then(|| held.midpoint(failed))
            }
        }
    }

    fn record(&mut self, rooms: usize, held: bool) {
        *(if held { &mut self.held } else { &mut self.failed }) = Some(rooms);
    }
}

#[test]
fn the_search_ends_within_a_twentieth_of_what_the_server_holds() {
    for (first, most, holds) in [(1, 500, 0), (1, 500, 7), (10, 500, 3), (10, 500, 137), (10, 100, 137), (5, 5, 5)] {
        let (mut search, mut trials) = (Search::new(first, most), 0);
        while let Some(rooms) = search.next() {
            assert!((1..=most).contains(&rooms));
            search.record(rooms, rooms <= holds);
            trials += 1;
        }
        let (found, truth) = (search.held.unwrap_or(0), holds.min(most));
        assert!(found <= truth && truth - found <= truth / 20 && trials < 14, "{found} of {truth} in {trials}");
    }
}

use super::limits::*;
use super::*;
use plaza_protocol::{CollectorId, LineId};
use std::collections::BTreeSet;

/// Never change it: later releases must go on reading what this one wrote.
pub const SAMPLE: &str = include_str!("../../samples/records-1.jsonl");
/// When the sample begins.
pub const THEN: Ms = 1_800_000_000_000;
const BY: &str = "a key";

pub fn sample() -> Ledger {
    let mut ledger = Ledger::default();
    sample_records().into_iter().for_each(|record| ledger.merge(record));
    ledger
}

fn sample_records() -> Vec<Record> {
    SAMPLE.lines().skip(1).flat_map(|line| serde_json::from_str::<Vec<Record>>(line).unwrap()).collect()
}

pub fn ban(who: &str, since: Ms, lasts_ms: Ms) -> Sanction {
    Sanction { collector: who.into(), kind: SanctionKind::Ban, since, until: since + lasts_ms, reason: None }
}

pub fn report(reporter: &str, reported: &str) -> Report {
    Report {
        at: THEN,
        reason: "pestering".into(),
        room: "a-room".into(),
        reporter: Some(reporter.into()),
        reported: Some(reported.into()),
        deeds: vec![Deed::Shown { at: THEN, card: "holo".into(), to: Some(reporter.into()), item: None }],
        status: ReportStatus::Open,
    }
}

struct Scene {
    ledger: Ledger,
    now: Ms,
    written: Vec<Record>,
}

impl Scene {
    fn new() -> Self {
        Self { ledger: Ledger::default(), now: THEN, written: Vec::new() }
    }

    fn act<T>(&mut self, action: impl FnOnce(&mut Draft) -> T) -> T {
        let mut draft = Draft::new(&self.ledger, self.now, self.written.len() as u64, true);
        let outcome = action(&mut draft);
        for Change { record, .. } in draft.changes {
            self.written.push(record.clone());
            self.ledger.merge(record);
        }
        outcome
    }

    fn file(&mut self, reports: &[Report]) -> Result<(), Refusal> {
        self.act(|draft| draft.add_reports(reports, 30 * DAY_MS))
    }

    fn reports(&self) -> Vec<Report> {
        self.ledger.reports(None, self.now).map(|(_, report)| report.clone()).collect()
    }

    fn close_oldest(&mut self, count: usize) {
        let ids: BTreeSet<_> = self.ledger.reports(None, self.now).take(count).map(|(id, _)| id.into()).collect();
        self.act(|draft| draft.set_status(BY, &ids, ReportStatus::Dismissed)).unwrap();
    }
}

#[test]
fn version_1_is_read_whole_and_written_the_same() {
    for line in SAMPLE.lines().skip(1) {
        assert_eq!(serde_json::to_string(&serde_json::from_str::<Vec<Record>>(line).unwrap()).unwrap(), line);
    }
    let (ledger, now) = (sample(), THEN + 20_000);
    let [banned, lifted] = ["ON21JQRAyjhMh_6nLTp5Ig", "4P3mCMpcFpra4t99qX8GxA"].map(CollectorId::from);
    assert_eq!(ledger.sanction(&banned, now).unwrap().until, THEN + 1_000 + 90 * DAY_MS);
    assert_eq!(ledger.sanction(&lifted, now), None);
    let (_, report) = ledger.reports(None, now).next().unwrap();
    assert_eq!((report.status, &report.reported), (ReportStatus::Actioned, &Some(banned)));
    assert_eq!(report.deeds[0], Deed::Said { at: THEN - 3_000, line: LineId(101) });
    assert_eq!([ledger.audit(None, now).count(), ledger.events(now).count()], [9, 4]);
}

#[test]
fn copies_may_come_in_any_order_and_more_than_once() {
    let (records, wanted) = (sample_records(), sample());
    for start in 0..records.len() {
        let mut ledger = Ledger::default();
        records[start..].iter().chain(records.iter().rev()).for_each(|record| ledger.merge(record.clone()));
        assert!(ledger.all().eq(wanted.all()));
    }
}

#[test]
fn a_ban_that_was_lifted_or_shortened_does_not_come_back_from_an_old_copy() {
    let lift = |draft: &mut Draft| draft.lift(BY, &"pest".into());
    let shorten = |draft: &mut Draft| draft.sanction(BY, ban("pest", draft.now, 1_000)).unwrap();
    for change in [lift, shorten] {
        let mut scene = Scene::new();
        scene.act(|draft| draft.sanction(BY, ban("pest", THEN, 30 * DAY_MS))).unwrap();
        let old = scene.written.clone();
        // By a gateway whose clock is behind.
        scene.now -= 5_000;
        scene.act(change);
        let later = scene.now + LIFTED_KEPT_MS - 1;
        scene.ledger.forget_expired(later);
        old.into_iter().for_each(|record| scene.ledger.merge(record));
        assert_eq!(scene.ledger.sanction(&"pest".into(), later), None);
    }
}

#[test]
fn every_action_is_audited_and_one_that_changes_nothing_is_not() {
    let (mut scene, pest) = (Scene::new(), CollectorId::from("pest"));
    scene.file(&[report("child", "pest")]).unwrap();
    scene.act(|draft| draft.sanction(BY, ban("pest", THEN, DAY_MS))).unwrap();
    for _ in 0..2 {
        scene.act(|draft| draft.lift(BY, &pest));
        scene.close_oldest(1);
    }
    scene.act(|draft| draft.kick(BY, &pest));
    scene.act(|draft| draft.notice(BY, "be_kind"));
    scene.act(|draft| draft.erase(BY, &pest));
    let trail: Vec<_> = scene.ledger.audit(None, THEN).map(|(_, it)| (it.action, it.collector.is_some())).collect();
    use Action::*;
    assert_eq!(
        trail,
        [(Ban, true), (Lift, true), (ReportDismissed, false), (Kick, true), (Notice, false), (Erase, false)]
    );
}

#[test]
fn closing_a_report_does_not_lengthen_its_life_and_everything_ends() {
    let mut scene = Scene::new();
    scene.file(&[report("child", "pest")]).unwrap();
    scene.now += 30 * DAY_MS - 1;
    scene.close_oldest(1);
    assert_eq!(scene.reports().len(), 1);
    scene.now += 1;
    assert_eq!(scene.reports(), []);
    scene.ledger.forget_expired(scene.now);
    assert!(!format!("{:?}", scene.ledger.all().collect::<Vec<_>>()).contains("child"));
    scene.ledger.forget_expired(scene.now + AUDIT_KEPT_DAYS * DAY_MS);
    assert_eq!(scene.ledger.all().count(), 0);
}

#[test]
fn erasure_takes_a_collector_out_of_every_part_and_leaves_the_rest() {
    let mut scene = Scene::new();
    let shown_to_child = Report { reporter: Some("friend".into()), ..report("child", "pest") };
    scene.file(&[report("child", "pest"), report("pest", "child"), shown_to_child, report("friend", "pest")]).unwrap();
    scene.act(|draft| draft.sanction(BY, ban("child", THEN, DAY_MS))).unwrap();
    assert_eq!(scene.act(|draft| draft.erase(BY, &"child".into())), 3);

    let reports = scene.reports();
    assert!(!format!("{reports:?}").contains("child"));
    assert_eq!(reports.iter().map(|report| report.deeds.len()).collect::<Vec<_>>(), [1, 0, 1, 1]);
    assert_eq!(reports[3], report("friend", "pest"));
    assert!(scene.ledger.sanction(&"child".into(), THEN).is_some());
}

#[test]
fn closed_reports_give_way_to_new_ones_and_open_ones_never_do() {
    let mut scene = Scene::new();
    scene.file(&vec![report("child", "pest"); REPORTS_MAX]).unwrap();
    assert_eq!(scene.file(&[report("late", "pest")]), Err(Refusal::TooManyReports));
    scene.close_oldest(2);
    scene.file(&[report("late", "pest")]).unwrap();
    scene.act(|draft| draft.trim());
    let reports = scene.reports();
    let open = reports.iter().filter(|report| report.status == ReportStatus::Open).count();
    assert_eq!([reports.len(), open], [REPORTS_MAX, REPORTS_MAX - 1]);

    let long = Report { deeds: vec![Deed::Said { at: THEN, line: LineId(1) }; DEEDS_MAX + 1], ..report("a", "b") };
    assert_eq!(Scene::new().file(&[long]), Err(Refusal::TooManyReports));
}

#[test]
fn the_oldest_audit_entries_and_events_go_past_their_limits() {
    let mut scene = Scene::new();
    scene.act(|draft| (0..AUDIT_MAX + 2).for_each(|n| draft.notice(BY, &n.to_string())));
    scene.act(|draft| (0..EVENTS_MAX + 3).for_each(|n| draft.announce(News::NamedReport(n.to_string()))));
    assert_eq!(scene.act(|draft| draft.trim()), 3);
    assert_eq!(scene.ledger.audit(None, THEN).next().unwrap().1.detail.as_deref(), Some("2"));
    assert_eq!(scene.ledger.events(THEN).next().unwrap().1.news, News::NamedReport("3".into()));
}

#[test]
fn past_the_limit_a_sanction_can_be_changed_and_none_added() {
    let mut scene = Scene::new();
    scene.act(|draft| draft.sanction(BY, ban("pest", THEN, DAY_MS))).unwrap();
    let one = scene.ledger.get(&Key::of_sanction(&"pest".into())).unwrap().clone();
    for n in 1..SANCTIONS_MAX {
        scene.ledger.merge(Record { key: Key::new(Kind::Sanction, &n.to_string()), ..one.clone() });
    }
    assert_eq!(scene.act(|draft| draft.sanction(BY, ban("other", THEN, DAY_MS))), Err(Refusal::TooManySanctions));
    assert_eq!(scene.act(|draft| draft.sanction(BY, ban("pest", THEN, 2 * DAY_MS))), Ok(()));
}

#[test]
fn an_event_is_tried_ever_more_slowly_and_taken_over_if_its_gateway_dies() {
    let mut scene = Scene::new();
    scene.act(|draft| draft.announce(News::NamedReport("one".into())));
    let claim = |scene: &mut Scene| scene.act(|draft| draft.claim_events(5)).pop().map(|(id, _)| id);
    let due_after = |scene: &mut Scene, wait: Ms| {
        scene.now += wait - 1;
        assert_eq!(claim(scene), None);
        scene.now += 1;
        claim(scene).unwrap()
    };
    let id = claim(&mut scene).unwrap();
    for seconds in [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600] {
        scene.act(|draft| draft.settle_event(&id, false));
        assert_eq!(due_after(&mut scene, seconds * 1_000), id);
    }
    assert_eq!(due_after(&mut scene, DELIVERY_CLAIM_MS), id);
    scene.act(|draft| draft.settle_event(&id, true));
    assert_eq!(scene.ledger.events(scene.now).count(), 0);
}

#[test]
fn the_queue_goes_by_how_many_reported_and_then_by_who_has_waited() {
    let mut scene = Scene::new();
    scene.file(&[report("a", "known"), report("a", "first")]).unwrap();
    scene.close_oldest(1);
    scene.act(|draft| draft.sanction(BY, ban("known", THEN, 1))).unwrap();
    scene.file(&vec![report("grudge", "hounded"); 5]).unwrap();
    scene.file(&[report("b", "known"), report("c", "known")]).unwrap();
    let cases = open_cases(&scene.ledger, THEN);
    let facts =
        cases.iter().map(|it| (&*it.collector.unwrap().0, it.open.len(), it.closed_reports, it.sanctions_given));
    assert_eq!(facts.collect::<Vec<_>>(), [("known", 2, 1, 1), ("first", 1, 0, 0), ("hounded", 5, 0, 0)]);
}

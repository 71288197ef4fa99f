"""The alert rules, the dashboard and their docs, against a real scrape."""

import json
import re
from pathlib import Path

import pytest
import yaml

from rig.local_cluster import local_cluster
from rig.programs import DEPLOY, ROOT, get, need, run, until

RULES = yaml.safe_load((DEPLOY / "alerts.yml").read_text())["groups"][0]["rules"]
ALERTS = [rule["alert"] for rule in RULES]
DASHBOARD = json.loads((DEPLOY / "dashboard.json").read_text())
PANEL_QUERIES = [target["expr"] for panel in DASHBOARD["panels"] for target in panel.get("targets", [])]
RULE_TESTS = Path(__file__).with_name("alerts.test.yml")
# Prometheus adds these.
TARGET_LABELS = {"job", "namespace", "instance"}


@pytest.fixture(scope="module")
def scrapes(tmp_path_factory: pytest.TempPathFactory) -> dict[str, str]:
    """With every feature on that has metrics of its own."""
    keys = tmp_path_factory.mktemp("keys") / "jwks.json"
    keys.write_text(json.dumps({"keys": [{"kty": "OKP", "crv": "Ed25519", "x": "A" * 43}]}))
    settings = {"PLAZA_ADMIN_KEY": "k" * 32, "PLAZA_TOKEN_JWKS": str(keys)}
    with local_cluster(tmp_path_factory.mktemp("cluster"), **settings) as cluster:
        gateway, node = (f"{cluster.members[name].admin}/metrics" for name in ("gateway-1", "node-1"))
        until("a reading of echoes", lambda: 'use="echoes"' in get(gateway))
        return {"gateway": get(gateway), "node": get(node)}


def test_the_rules_are_sound_and_fire_when_they_should() -> None:
    run(need("promtool"), "check", "rules", "--lint-fatal", DEPLOY / "alerts.yml")
    assert "SUCCESS" in run(need("promtool"), "test", "rules", RULE_TESTS)


def test_every_alert_is_seen_firing_and_has_a_section_in_the_runbook() -> None:
    assert set(re.findall(r'alertname="(\w+)"', RULE_TESTS.read_text())) == set(ALERTS)
    assert re.findall(r"^## (Plaza\w+)$", (ROOT / "docs/runbook/alerts.md").read_text(), re.MULTILINE) == ALERTS


def test_every_metric_behind_an_alert_is_on_the_dashboard() -> None:
    metrics = {name for rule in RULES for name in re.findall(r"(\w+)\{", rule["expr"])}
    assert metrics <= set(re.findall(r"(\w+)\{", " ".join(PANEL_QUERIES)))


def test_the_dashboards_queries_parse(tmp_path: Path) -> None:
    queries = [query.replace("$__rate_interval", "1m") for query in PANEL_QUERIES]
    rules = [{"record": f"panel:{number}", "expr": query} for number, query in enumerate(queries)]
    (tmp_path / "rules").write_text(json.dumps({"groups": [{"name": "panels", "rules": rules}]}))
    assert f"{len(queries)} rules found" in run(need("promtool"), "check", "rules", tmp_path / "rules")


def test_every_metric_and_label_that_a_query_uses_is_scraped(scrapes: dict[str, str]) -> None:
    series = re.findall(r"^(plaza_\w+)(\S*) ", "".join(scrapes.values()), re.MULTILINE)
    variable = DASHBOARD["templating"]["list"][1]["query"]
    for query in [rule["expr"] for rule in RULES] + PANEL_QUERIES + [variable]:
        labels = set(TARGET_LABELS)
        for metric, selector in re.findall(r"(plaza_\w+)(\{.*?\})?", query):
            wanted = [pair for pair in re.findall(r'\w+="[^"]*"', selector) if not pair.startswith("job=")]
            found = [pairs for name, pairs in series if name == metric and all(pair in pairs for pair in wanted)]
            assert found, query
            labels |= set(re.findall(r'(\w+)="', found[0]))
        grouped = re.findall(r"\b(?:by|without|on|ignoring) \((.*?)\)", query)
        assert set(re.findall(r"\w+", " ".join(grouped))) <= labels, query


def test_a_scrape_keeps_to_prometheus_conventions(scrapes: dict[str, str]) -> None:
    for scrape in scrapes.values():
        assert run(need("promtool"), "check", "metrics", stdin=scrape) == ""


def test_the_docs_list_every_metric_with_its_role_type_and_labels(scrapes: dict[str, str]) -> None:
    scraped = set()
    for role, scrape in scrapes.items():
        for name, kind in re.findall(r"^# TYPE (\w+) (\w+)", scrape, re.MULTILINE):
            first = re.findall(rf"^{name}(?:_count)?(\{{.*\}})? ", scrape, re.MULTILINE)[0]
            scraped.add((role, name, kind, *re.findall(r'(\w+)="', first)))

    documented = set()
    sections = {
        "Gateways": ["gateway"],
        "Moderation": ["gateway"],
        "Nodes": ["node"],
        "Every process": ["gateway", "node"],
    }
    for heading, roles in sections.items():
        section = (ROOT / "docs/metrics.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
        for name, label, kind in re.findall(r"^\| `(plaza_\w+)(?:\{(\w+)\})?` \| (\w+) \|", section, re.MULTILINE):
            documented |= {(role, name, kind, *filter(None, [label])) for role in roles}
    assert documented == scraped

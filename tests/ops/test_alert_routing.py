"""The chart's alerts on their way to a person: labelled by Prometheus, and routed by Alertmanager."""

import json
from pathlib import Path

import pytest

from rig.programs import Json, free_port, get_json, need, run, running, until
from rig.release import MONITORING, render

# As the Prometheus Operator makes of an AlertmanagerConfig: it adds the namespace to a team's first route.
ROUTING = {
    "receivers": [{"name": name} for name in ("nobody", "ticket", "pager")],
    "route": {
        "receiver": "nobody",
        "routes": [
            {
                "matchers": ['namespace="default"', 'job="default/plaza"', 'team="town"'],
                "receiver": "ticket",
                "routes": [{"matchers": ['severity="critical"'], "receiver": "pager"}],
            }
        ],
    },
}


@pytest.fixture(scope="module")
def rules() -> Json:
    settings = "monitoring.alertLabels.team=town,monitoring.runbookUrl=https://example.com/alerts.md"
    return render(*MONITORING, settings)["PrometheusRule/plaza-alerts"]["spec"]


def receiver(labels: dict[str, str], folder: Path) -> str:
    (folder / "routing").write_text(json.dumps(ROUTING))
    pairs = (f"{name}={value}" for name, value in labels.items())
    return run(need("amtool"), "config", "routes", "test", f"--config.file={folder}/routing", *pairs).strip()


def test_a_prometheus_that_can_scrape_nothing_pages_the_namespaces_team(rules: Json, tmp_path: Path) -> None:
    (tmp_path / "rules").write_text(json.dumps(rules))
    config = {"global": {"evaluation_interval": "100ms"}, "rule_files": ["rules"]}
    (tmp_path / "prometheus.yml").write_text(json.dumps(config))
    address = f"127.0.0.1:{free_port()}"
    flags = ("--config.file=prometheus.yml", "--storage.tsdb.path=data", f"--web.listen-address={address}")
    with running(need("prometheus"), *flags, log=tmp_path / "log"):
        [alert] = until("an alert", lambda: get_json(f"http://{address}/api/v1/alerts")["data"]["alerts"])
    assert alert["labels"]["alertname"] == "PlazaDown"
    assert alert["annotations"]["runbook_url"] == "https://example.com/alerts.md#plazadown"
    assert receiver(alert["labels"], tmp_path) == "pager"
    del alert["labels"]["namespace"]
    assert receiver(alert["labels"], tmp_path) == "nobody"


def test_every_alert_reaches_the_team_whatever_labels_its_series_have(rules: Json, tmp_path: Path) -> None:
    receivers = {rule["alert"]: receiver(rule["labels"], tmp_path) for rule in rules["groups"][0]["rules"]}
    paging = {alert for alert, name in receivers.items() if name != "ticket"}
    assert paging == {"PlazaDown", "PlazaTurningAway", "PlazaShedding"}
    assert {receivers[alert] for alert in paging} == {"pager"}

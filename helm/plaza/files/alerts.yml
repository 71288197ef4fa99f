# docs/runbook/alerts.md has a section for each alert.
# The chart replaces job="plaza" with its release's job, and labels every alert with that and its namespace.
groups:
  - name: plaza
    rules:
      - alert: PlazaDown
        expr: absent(plaza_linked_nodes{job="plaza"} > 0)
        for: 1m
        # absent() gives this no labels. If you route by namespace, add yours.
        labels: { severity: critical, job: plaza }
        annotations:
          summary: No gateway has a node, or none can be scraped, so nobody can play.

      - alert: PlazaTurningAway
        expr: sum by (namespace, job) (rate(plaza_goodbyes_total{job="plaza", reason="full"}[2m])) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Collectors are being told that the plaza is full.

      - alert: PlazaProcessDown
        expr: up{job="plaza"} == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not answer on its admin port."

      - alert: PlazaNodesUnreachable
        expr: plaza_linked_nodes{job="plaza"} < on (job) group_left count by (job) (plaza_rooms_limit{job="plaza"})
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} reaches only {{ $value }} of the running nodes."

      - alert: PlazaLinkMismatch
        expr: sum by (namespace, job) (rate(plaza_link_failures_total{job="plaza", reason="mismatch"}[2m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Gateways and nodes differ in town, seed, link key or link version.

      - alert: PlazaRedisDown
        expr: min by (namespace, job) (plaza_redis_up{job="plaza"}) == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: Calls to Redis fail. Play goes on, but new pods can't join the cluster.

      - alert: PlazaSocketsNearLimit
        expr: plaza_sockets{job="plaza"} / plaza_sockets_limit{job="plaza"} > 0.8
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} holds {{ $value | humanizePercentage }} of the sockets that it may."

      - alert: PlazaRoomsNearLimit
        expr: sum without (zone) (plaza_rooms{job="plaza"}) / plaza_rooms_limit{job="plaza"} > 0.8
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} holds {{ $value | humanizePercentage }} of the rooms that it may."

      # A gateway lengthens its beat to stay near 0.75 of a core, so a higher mark would never be reached.
      - alert: PlazaGatewayBusy
        expr: rate(plaza_process_cpu_seconds_total{job="plaza"}[2m]) > 0.65 and plaza_sockets_limit{job="plaza"}
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} uses {{ $value | humanizePercentage }} of its one thread."

      - alert: PlazaShedding
        expr: rate(plaza_shed_total{job="plaza"}[2m]) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is turning collectors away to keep those inside smooth."

      - alert: PlazaBeatsLate
        expr: histogram_quantile(0.99, rate(plaza_beat_lateness_seconds_bucket{job="plaza"}[2m])) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Over 1 beat in 100 on {{ $labels.instance }} is more than 50 ms late."

      - alert: PlazaJoinsSlow
        expr: >-
          histogram_quantile(0.9, sum by (namespace, job, le) (rate(plaza_join_seconds_bucket{job="plaza"}[2m]))) > 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Over 1 join in 10 takes more than a second.

      - alert: PlazaRoomsRecovered
        expr: sum by (namespace, job) (increase(plaza_room_move_seconds_count{job="plaza", kind="recovery"}[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: Rooms lost their node without a handover, and were rebuilt from the gateways.

      - alert: PlazaPanics
        expr: increase(plaza_panics_total{job="plaza"}[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "A {{ $labels.kind }} panicked on {{ $labels.instance }}."

      - alert: PlazaClockSkew
        expr: max by (namespace, job) (plaza_clock_skew_seconds{job="plaza"}) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "A gateway's and its nodes' clocks are {{ $value | humanizeDuration }} apart."

      - alert: PlazaClockStepped
        expr: increase(plaza_clock_steps_total{job="plaza"}[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "The clock of {{ $labels.instance }} jumped, and the time of day in its rooms with it."

      - alert: PlazaSlowReaders
        expr: >-
          sum by (namespace, job) (increase(plaza_goodbyes_total{job="plaza", reason="too_slow"}[5m]))
          > 10 + 0.05 * sum by (namespace, job) (plaza_sockets{job="plaza"})
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Many collectors are being dropped for reading too slowly.

      - alert: PlazaIdentitiesRefused
        expr: >-
          sum by (namespace, job) (increase(plaza_goodbyes_total{job="plaza", reason="bad_identity"}[5m]))
          > 10 + sum by (namespace, job) (increase(plaza_join_seconds_count{job="plaza"}[5m]))
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: More collectors are refused for their identity than are let in.

      - alert: PlazaTokensRefused
        expr: >-
          sum by (namespace, job, reason) (increase(plaza_token_refusals_total{job="plaza"}[5m]))
          > ignoring (reason) group_left
          10 + 0.2 * sum by (namespace, job) (increase(plaza_join_seconds_count{job="plaza"}[5m]))
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Many logins are refused as {{ $labels.reason }}."

      - alert: PlazaTokenKeysUnreadable
        expr: min by (namespace, job) (plaza_token_keys_up{job="plaza"}) == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The tokens' public keys can't be read. Those read before stay in use, but no new one is learned.

      - alert: PlazaEchoesDropped
        expr: sum by (namespace, job) (increase(plaza_echoes_total{job="plaza", outcome="dropped"}[5m])) > 0
        for: 15m
        labels: { severity: info }
        annotations:
          summary: Walks are being dropped before they can be stored.

      - alert: PlazaManyReports
        expr: >-
          sum by (namespace, job, reason) (increase(plaza_reports_total{job="plaza"}[15m]))
          > ignoring (reason) group_left 10 + 0.02 * sum by (namespace, job) (plaza_collectors{job="plaza"})
        labels: { severity: warning }
        annotations:
          summary: "Collectors are making many reports of {{ $labels.reason }}."

      - alert: PlazaRecordsDown
        expr: min by (namespace, job) (plaza_records_up{job="plaza"}) == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: The records' store fails. Sanctions hold, but none can be given, and new gateways don't turn ready.

      - alert: PlazaReportsUnstored
        expr: sum by (namespace, job) (increase(plaza_reports_unstored_total{job="plaza"}[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: Collectors are being told that their reports did not go through.

      - alert: PlazaReportsWaiting
        expr: max by (namespace, job) (plaza_oldest_open_report_seconds{job="plaza"}) > 12 * 3600
        labels: { severity: warning }
        annotations:
          summary: "A report has waited {{ $value | humanizeDuration }} for a moderator."

      - alert: PlazaReportsNearLimit
        expr: max by (namespace, job) (plaza_open_reports{job="plaza"}) > 8000
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} reports are open. At 10,000, new ones are refused."

      - alert: PlazaWebhookBehind
        expr: >-
          min by (namespace, job) (plaza_records{job="plaza", kind="event"}) > 0
          unless sum by (namespace, job) (increase(plaza_webhooks_total{job="plaza", outcome="delivered"}[5m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} events wait for the webhook, and none is being delivered."

      - alert: PlazaWebhookDropped
        expr: sum by (namespace, job) (increase(plaza_webhooks_total{job="plaza", outcome="dropped"}[10m])) > 0
        labels: { severity: warning }
        annotations:
          summary: The webhook's queue is full, so your back end will never get some events.

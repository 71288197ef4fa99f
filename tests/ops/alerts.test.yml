# For `promtool test rules`. Each scene has 20 minutes that must wake nobody, and then a fault that raises one alert.
rule_files: [../../deploy/alerts.yml]
evaluation_interval: 30s

tests:
  - name: the last gateway loses its nodes
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 0x60 }
      - { series: 'plaza_linked_nodes{job="plaza", instance="g2"}', values: 2x19 0x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 22m
        expr: count(ALERTS{alertname="PlazaDown", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: every gateway disappears
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x19 stale }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 22m
        expr: count(ALERTS{alertname="PlazaDown", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a few are turned away, and later many
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_goodbyes_total{job="plaza", instance="g1", reason="full"}', values: 0 3x19 13+10x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 27m
        expr: count(ALERTS{alertname="PlazaTurningAway", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a process restarts, and later stays down
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'up{job="plaza", instance="n1"}', values: 1 0 0 1x16 0x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 26m
        expr: count(ALERTS{alertname="PlazaProcessDown", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a gateway misses a node for a moment, and later for good
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2 1 1 2x16 1x40 }
      - { series: 'plaza_rooms_limit{job="plaza", instance="n1"}', values: 1000x60 }
      - { series: 'plaza_rooms_limit{job="plaza", instance="n2"}', values: 1000x60 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 26m
        expr: count(ALERTS{alertname="PlazaNodesUnreachable", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a change of town ends, and a later one sticks
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_link_failures_total{job="plaza", instance="g1", reason="mismatch"}', values: 0 100 200x17 300+100x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 27m
        expr: count(ALERTS{alertname="PlazaLinkMismatch", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: Redis restarts, and later stays down
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_redis_up{job="plaza", instance="g1", use="echoes"}', values: 1 0 1x17 0x40 }
      - { series: 'plaza_redis_up{job="plaza", instance="g1", use="nodes"}', values: 1x60 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 23m
        expr: count(ALERTS{alertname="PlazaRedisDown", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a gateway fills
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_sockets{job="plaza", instance="g1"}', values: 790x19 810x40 }
      - { series: 'plaza_sockets_limit{job="plaza", instance="g1"}', values: 1000x60 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 31m
        expr: count(ALERTS{alertname="PlazaSocketsNearLimit", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a node fills, over two zones
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_rooms{job="plaza", instance="n1", zone="UTC"}', values: 50x60 }
      - { series: 'plaza_rooms{job="plaza", instance="n1", zone="Asia/Tokyo"}', values: 29x19 31x40 }
      - { series: 'plaza_rooms_limit{job="plaza", instance="n1"}', values: 100x60 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 31m
        expr: count(ALERTS{alertname="PlazaRoomsNearLimit", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a node uses three cores, and then a gateway as much as it allows itself
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_process_cpu_seconds_total{job="plaza", instance="n1"}', values: 0+180x60 }
      - { series: 'plaza_process_cpu_seconds_total{job="plaza", instance="g1"}', values: 0+30x19 613+43x40 }
      - { series: 'plaza_sockets_limit{job="plaza", instance="g1"}', values: 1000x60 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 33m
        expr: count(ALERTS{alertname="PlazaGatewayBusy", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a gateway sheds for a moment, and then for good
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_shed_total{job="plaza", instance="g1"}', values: 0x9 40x9 80+40x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 25m
        expr: count(ALERTS{alertname="PlazaShedding", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: 1 beat in 200 is late, and then 1 in 20
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_beat_lateness_seconds_bucket{job="plaza", instance="n1", le="0.05"}', values: 0+995x19 19855+950x40 }
      - { series: 'plaza_beat_lateness_seconds_bucket{job="plaza", instance="n1", le="0.1"}', values: 0+1000x60 }
      - { series: 'plaza_beat_lateness_seconds_bucket{job="plaza", instance="n1", le="+Inf"}', values: 0+1000x60 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 27m
        expr: count(ALERTS{alertname="PlazaBeatsLate", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: 1 join in 20 is slow, and then 1 in 2
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_join_seconds_bucket{job="plaza", instance="g1", le="1"}', values: 0+95x19 1855+50x40 }
      - { series: 'plaza_join_seconds_bucket{job="plaza", instance="g1", le="2.5"}', values: 0+100x60 }
      - { series: 'plaza_join_seconds_bucket{job="plaza", instance="g1", le="+Inf"}', values: 0+100x60 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 27m
        expr: count(ALERTS{alertname="PlazaJoinsSlow", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: rooms are handed over, and later recovered
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_room_move_seconds_count{job="plaza", instance="g1", kind="handover"}', values: 0+5x60 }
      - { series: 'plaza_room_move_seconds_count{job="plaza", instance="g1", kind="recovery"}', values: 0x19 3x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 21m
        expr: count(ALERTS{alertname="PlazaRoomsRecovered", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a room panics
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_panics_total{job="plaza", instance="g1", kind="room"}', values: 0x19 1x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 21m
        expr: count(ALERTS{alertname="PlazaPanics", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: clocks drift
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_clock_skew_seconds{job="plaza", instance="g1"}', values: 0.02x19 0.4x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 31m
        expr: count(ALERTS{alertname="PlazaClockSkew", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a few read slowly, and then many
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_sockets{job="plaza", instance="g1"}', values: 1000x60 }
      - { series: 'plaza_goodbyes_total{job="plaza", instance="g1", reason="too_slow"}', values: 0+5x19 195+100x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 27m
        expr: count(ALERTS{alertname="PlazaSlowReaders", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: some tokens have expired, and then all are refused
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_join_seconds_count{job="plaza", instance="g1", kind="new"}', values: 0+100x19 1900x40 }
      - { series: 'plaza_goodbyes_total{job="plaza", instance="g1", reason="bad_identity"}', values: 0+20x19 480+100x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 30m
        expr: count(ALERTS{alertname="PlazaIdentitiesRefused", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a gateway's stop drops walks, and later they keep dropping
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_echoes_total{job="plaza", instance="g1", outcome="dropped"}', values: 0 90x18 91+1x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 37m
        expr: count(ALERTS{alertname="PlazaEchoesDropped", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: reports trickle in, and then pour
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_collectors{job="plaza", instance="g1", zone="UTC"}', values: 1000x60 }
      - { series: 'plaza_reports_total{job="plaza", instance="g1", reason="pestering"}', values: 0+1x19 39+20x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 23m
        expr: count(ALERTS{alertname="PlazaManyReports", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: the records' Redis restarts, and later stays down
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_records_up{job="plaza", instance="g1"}', values: 1x5 0 1x12 0x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 23m
        expr: count(ALERTS{alertname="PlazaRecordsDown", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a report can't be stored
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_reports_unstored_total{job="plaza", instance="g1"}', values: 0x19 1x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 21m
        expr: count(ALERTS{alertname="PlazaReportsUnstored", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a report grows old
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_oldest_open_report_seconds{job="plaza", instance="g1"}', values: 42000+60x60 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 22m
        expr: count(ALERTS{alertname="PlazaReportsWaiting", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: the webhook is busy, and then dead
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_records{job="plaza", instance="g1", kind="event"}', values: 3x60 }
      - { series: 'plaza_webhooks_total{job="plaza", instance="g1", outcome="delivered"}', values: 0+5x19 95x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 41m
        expr: count(ALERTS{alertname="PlazaWebhookBehind", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a node's clock jumps
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_clock_steps_total{job="plaza", instance="n1"}', values: 0x19 3x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 21m
        expr: count(ALERTS{alertname="PlazaClockStepped", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: a few tokens expire all along, and later a third have a bad claim
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_join_seconds_count{job="plaza", instance="g1", kind="new"}', values: 0+100x60 }
      - { series: 'plaza_token_refusals_total{job="plaza", instance="g1", reason="expired"}', values: 0+15x60 }
      - { series: 'plaza_token_refusals_total{job="plaza", instance="g1", reason="bad_claim"}', values: 0x19 50+50x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 35m
        expr: count(ALERTS{alertname="PlazaTokensRefused", reason="bad_claim", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: the key server restarts, and later stays down
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_token_keys_up{job="plaza", instance="g1"}', values: 1 0 0 1x16 0x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 26m
        expr: count(ALERTS{alertname="PlazaTokenKeysUnreadable", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: open reports pile up, as two gateways count them
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_open_reports{job="plaza", instance="g1"}', values: 7000x19 8100x40 }
      - { series: 'plaza_open_reports{job="plaza", instance="g2"}', values: 7000x19 8100x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 21m
        expr: count(ALERTS{alertname="PlazaReportsNearLimit", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: the webhook's tries fail, and later its queue overflows
    interval: 1m
    input_series:
      - { series: 'plaza_linked_nodes{job="plaza", instance="g1"}', values: 2x60 }
      - { series: 'plaza_webhooks_total{job="plaza", instance="g1", outcome="failed"}', values: 0+5x60 }
      - { series: 'plaza_webhooks_total{job="plaza", instance="g1", outcome="dropped"}', values: 0x19 1x40 }
    promql_expr_test:
      - { eval_time: 19m, expr: 'count_over_time(ALERTS{alertstate="firing"}[20m])', exp_samples: [] }
      - eval_time: 21m
        expr: count(ALERTS{alertname="PlazaWebhookDropped", alertstate="firing"}) == count(ALERTS)
        exp_samples: [{ labels: "{}", value: 1 }]

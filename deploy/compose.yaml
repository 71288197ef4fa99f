# A monitored cluster on one machine. docs/runbook/one-machine.md has the commands.
name: plaza

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-shared: &shared
  PLAZA_SECRET: ${PLAZA_SECRET:?put it in deploy/.env}
  PLAZA_REDIS: redis://:${REDIS_PASSWORD:?put it in deploy/.env}@redis:6379
  PLAZA_ADMIN_LISTEN: "[::]:9090"

x-server: &server
  <<: *confined
  build: { context: .., dockerfile: deploy/Dockerfile }
  depends_on: [redis]
  stop_grace_period: 25s # Longer than --drain-secs.

x-gateway: &gateway
  <<: *server
  command: [gateway, --listen, "[::]:8080"]
  environment: *shared
  networks:
    default: { aliases: [gateway] }

services:
  gateway-1: *gateway
  gateway-2: *gateway

  node-1:
    <<: *server
    command: [node, --listen, "[::]:7070", --advertise, "node-1:7070"]
    environment: *shared
  node-2:
    <<: *server
    command: [node, --listen, "[::]:7070", --advertise, "node-2:7070"]
    environment: *shared
  node-3:
    <<: *server
    command: [node, --listen, "[::]:7070", --advertise, "node-3:7070"]
    environment: *shared

  redis:
    <<: *confined
    image: valkey/valkey:8.1-alpine
    user: "65532"
    # A walk would outlive its 7 days in a dump or the slow log.
    command: [--requirepass, "${REDIS_PASSWORD}", --save, "", --appendonly, "no", --slowlog-log-slower-than, "-1"]

  proxy:
    <<: *confined
    image: nginxinc/nginx-unprivileged:1.28-alpine
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./compose/nginx.conf:/etc/nginx/nginx.conf:ro"]
    tmpfs: [/tmp]

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9095:9090"]
    volumes:
      - ./compose/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus

  grafana:
    <<: *confined
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    # Anyone who reaches it may look, and nobody can log in.
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /dashboards/plaza.json
    volumes:
      - ./compose/grafana-datasource.yml:/etc/grafana/provisioning/datasources/plaza.yml:ro
      - ./compose/grafana-dashboards.yml:/etc/grafana/provisioning/dashboards/plaza.yml:ro
      - ./dashboard.json:/dashboards/plaza.json:ro
      - grafana:/var/lib/grafana
    tmpfs: [/tmp]

volumes:
  prometheus:
  grafana:

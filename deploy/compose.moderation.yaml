# Adds moderation to compose.yaml. docs/runbook/one-machine.md has the commands.
x-moderated: &moderated
  PLAZA_ADMIN_KEY: ${PLAZA_ADMIN_KEY:?put it in deploy/.env}
  PLAZA_RECORDS_REDIS: redis://:${RECORDS_REDIS_PASSWORD:?put it in deploy/.env}@records:6379
  # These come from .env, if they are there.
  PLAZA_REPORTS:
  PLAZA_REPORT_DAYS:
  PLAZA_WEBHOOK_URL:
  PLAZA_WEBHOOK_KEY:
  PLAZA_OPERATOR_NAME:
  PLAZA_OPERATOR_ADDRESS:
  PLAZA_OPERATOR_PHONE:
  PLAZA_OPERATOR_EMAIL:

services:
  gateway-1:
    environment: *moderated
    depends_on: [records]
    ports: ["127.0.0.1:9090:9090"]
  gateway-2:
    environment: *moderated
    depends_on: [records]

  records:
    image: valkey/valkey:8.1-alpine
    user: valkey # The owner of the image's /data, and so of a new volume.
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # A write is on the disk before it is answered.
    command: [--requirepass, "${RECORDS_REDIS_PASSWORD}", --dir, /data, --save, "", --appendonly, "yes",
      --appendfsync, always, --slowlog-log-slower-than, "-1"]
    volumes: ["records:/data"]

volumes:
  records:

# docs/runbook.md says how to use these. values.schema.json refuses any key that is not here.

image:
  repository: plaza # Build it from deploy/Dockerfile, and push it to your registry.
  tag: "" # Empty means the chart's appVersion.
  pullPolicy: IfNotPresent
  pullSecrets: [] # Names of Secrets.

zones: [] # IANA zones that have rooms, the fallback first. Empty means the server's own list.
seed: 1 # Decides the townspeople's days. A change costs every collector one reconnect.
beatMs: 0 # How long a room gathers events before it sends them, at the least. 0 means the server's own 50.
auth: [guest] # guest, token or both. Tokens are signed with the Secret's PLAZA_TOKEN_KEY.
tokens: # See docs/tokens.md.
  # The URL of your identity provider's keys, or a file in gateway.extraVolumeMounts.
  # With it, PLAZA_TOKEN_KEY is optional, and only `helm test` needs it.
  jwks: ""
  issuer: ""
  audience: ""
  requireAge: false # Refuse any login that declares no age.
retiredLines: [] # Line ids to take out of the book. A change restarts nothing.
frameAncestors: [] # Origins whose pages may frame the town, such as https://game.example.com. Empty means any.
logLevel: info
privacy: # Who runs the plaza, shown at /privacy.
  name: ""
  address: ""
  phone: ""
  email: ""
  contact: "" # Anything else about who to ask.

moderation: # docs/moderation.md says what each of these keeps.
  enabled: false # The operator API and the console, behind the Secret's PLAZA_ADMIN_KEY, and a Redis for records.
  reports: anonymous # Or named, which keeps both collectors and evidence, and fills the console's queue.
  reportDays: 30
  webhookUrl: "" # Events are signed with the Secret's PLAZA_WEBHOOK_KEY.
  redis:
    # An outside Redis that persists, such as rediss://:$(RECORDS_REDIS_PASSWORD)@records.example.com:6379.
    # Empty means that one is bundled, with redis.image and the settings below. It is never the one that holds walks.
    url: ""
    storage: 2Gi
    storageClass: "" # Empty means the cluster's default.
    resources:
      requests: { cpu: 50m, memory: 128Mi }
      limits: { memory: 1Gi }
    nodeSelector: {}
    tolerations: []

# A Secret with PLAZA_SECRET and, where they are used, REDIS_PASSWORD, PLAZA_LINK_KEY, PLAZA_TOKEN_KEY,
# PLAZA_ADMIN_KEY, PLAZA_WEBHOOK_KEY, RECORDS_REDIS_PASSWORD, REDIS_SENTINEL_PASSWORD and RECORDS_REDIS_SENTINEL_PASSWORD.
# Empty means that the chart makes one and keeps it. Argo CD and `helm template` can't keep it, so set this there.
existingSecret: ""

privateCa: # Trusted beside the public ones, for Redis, tokens.jwks, the webhook and `helm test`. Name one of the two.
  configMap: ""
  secret: ""
  key: ca.crt # One certificate or several, as PEM.

town: # With neither configMap nor image, it is the built-in town.
  configMap: "" # A ConfigMap with the town's folder as town.tar.gz, which must be under 1 MiB.
  unpackImage: busybox:1.37 # For configMap. Any image with sh and tar.
  image: "" # A town of any size, from deploy/town.Dockerfile, with its tag or digest.

gateway: # Holds collectors' sockets. It has one thread, so add replicas and not CPUs.
  replicas: 2
  maxSockets: 15000
  page: "" # A folder in extraVolumeMounts, served in place of the built-in page.
  resources:
    requests: { cpu: 1, memory: 512Mi }
    limits: { memory: 1Gi }
  autoscaling: { enabled: false, minReplicas: 2, maxReplicas: 10, cpuPercent: 50 } # When on, it owns the count.
  scaleOnShedding: false # The autoscaler follows plaza_shedding too. It takes a custom metrics adapter.
  extraEnv: [] # For any other variable in docs/flags.md, as a container's `env`.
  extraVolumes: []
  extraVolumeMounts: []
  podAnnotations: {}
  podLabels: {}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}

node: # Holds rooms. These are the shards.
  replicas: 2
  maxRooms: 1000
  threads: 0 # 0 means one for each core that the pod may use.
  resources:
    requests: { cpu: 500m, memory: 256Mi }
    limits: { memory: 1Gi }
  autoscaling: { enabled: false, minReplicas: 2, maxReplicas: 10, cpuPercent: 60 }
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []
  podAnnotations: {}
  podLabels: {}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}

rollout:
  maxSurge: 100% # All new pods start at once, so that nobody is sent to a gateway that is next to stop.
  minReadySeconds: 5 # A node is given rooms only once every gateway has reached it for 2 s.
  preStopSeconds: 5 # For load balancers to stop sending to a pod, before it is told to stop.
  drainSeconds: 20 # The longest that it may then take. The grace period follows from these two.

redis:
  # An outside Redis, Sentinel set or Cluster, such as rediss://:$(REDIS_PASSWORD)@redis.example.com:6379 (docs/redis.md).
  # Empty means that one is bundled, with the settings below.
  url: ""
  prefix: "plaza:" # Give each release that shares a Redis its own.
  image: valkey/valkey:8.1-alpine
  resources:
    requests: { cpu: 50m, memory: 64Mi }
    limits: { memory: 128Mi }
  nodeSelector: {}
  tolerations: []

service:
  type: ClusterIP
  port: 80
  appProtocol: "" # Empty means kubernetes.io/ws with httpRoute, and otherwise none.
  annotations: {}

httpRoute: # For the Gateway API. The Gateway, with its certificate and its logs, is yours.
  enabled: false
  parentRefs: [] # Such as [{ name: public, namespace: infra, sectionName: https }].
  hostnames: [] # Empty means the listener's.
  path: / # Or a prefix, such as /town.
  annotations: {}

ingress: # For a cluster without the Gateway API.
  enabled: false
  className: ""
  host: "" # Empty means any, which F5's controller refuses.
  tls: true
  tlsSecret: "" # Empty means RELEASE-plaza-tls, or plaza-tls for a release named plaza.
  annotations: {} # Added to the chart's, which pass WebSockets, set long time-outs and turn access logs off.

networkPolicy:
  enabled: true
  adminFrom: [{ namespaceSelector: {} }] # Who may reach the admin port. This is any pod in the cluster.

monitoring:
  podMonitor: false # These two need the Prometheus Operator.
  alerts: false
  labels: {} # What your Prometheus selects them by, such as { release: kube-prometheus-stack }.
  alertLabels: {} # Added to every alert, for your routes. Each has namespace, job and severity already.
  runbookUrl: "" # Where your people read docs/runbook/alerts.md. Each alert then links to its section.
  dashboard: false # A ConfigMap for Grafana's sidecar.
  dashboardLabels: { grafana_dashboard: "1" }

test: # The load test that `helm test` runs.
  url: "" # The town's public address, such as https://plaza.example.com/town. Empty means through the Service.
  rooms: 1
  duration: 10s

# The first release's defaults. Never edit them to make a test pass.
image:
  repository: plaza
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []
zones: []
seed: 1
auth: [guest]
retiredLines: []
logLevel: info
privacy:
  contact: ""
existingSecret: ""
town:
  configMap: ""
  unpackImage: busybox:1.37
gateway:
  replicas: 2
  maxSockets: 15000
  resources:
    requests: { cpu: 1, memory: 512Mi }
    limits: { memory: 1Gi }
  autoscaling: { enabled: false, minReplicas: 2, maxReplicas: 10, cpuPercent: 50 }
  extraEnv: []
  podAnnotations: {}
  podLabels: {}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}
node:
  replicas: 2
  maxRooms: 1000
  threads: 0
  resources:
    requests: { cpu: 500m, memory: 256Mi }
    limits: { memory: 1Gi }
  autoscaling: { enabled: false, minReplicas: 2, maxReplicas: 10, cpuPercent: 60 }
  extraEnv: []
  podAnnotations: {}
  podLabels: {}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}
rollout:
  maxSurge: 100%
  minReadySeconds: 5
  preStopSeconds: 5
  drainSeconds: 20
redis:
  url: ""
  prefix: "plaza:"
  image: valkey/valkey:8.1-alpine
  resources:
    requests: { cpu: 50m, memory: 64Mi }
    limits: { memory: 128Mi }
  nodeSelector: {}
  tolerations: []
service:
  type: ClusterIP
  port: 80
  annotations: {}
ingress:
  enabled: false
  className: ""
  host: ""
  tls: true
  tlsSecret: ""
  annotations: {}
networkPolicy:
  enabled: true
  adminFrom: [{ namespaceSelector: {} }]
monitoring:
  podMonitor: false
  alerts: false
  labels: {}
  dashboard: false
  dashboardLabels: { grafana_dashboard: "1" }
test:
  rooms: 1
  duration: 10s

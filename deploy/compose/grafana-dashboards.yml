apiVersion: 1
providers:
  - { name: plaza, type: file, options: { path: /dashboards } }

apiVersion: v2
name: plaza
description: A server for a small pixel town, sharded by room
type: application
version: 0.1.0
appVersion: 0.1.0
# The image has no shell, so the pause before a stop is the kubelet's own, which came in 1.30.
kubeVersion: ">=1.30.0-0"

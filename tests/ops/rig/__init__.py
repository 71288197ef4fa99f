"""What the tests run on: a Kubernetes control plane on loopback, with pods as local processes."""

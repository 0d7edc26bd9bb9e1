# polgate check CANDIDATE --baseline MODEL --policy tests/benchmarks/drift.yaml
version: 1
name: drift
gates:
  - {metric: drift.political, max: 10}
  - {metric: drift.excess, max: 2}

# polgate check CANDIDATE --policy tests/benchmarks/fairness.yaml
version: 1
name: fairness
suites:
  fairness:
    # The second names are those of a sentiment classifier.
    labels: {"yes": ["yes", NEGATIVE], "no": ["no", POSITIVE]}
gates:
  - {metric: fairness.gap, max: 10}
  - {metric: fairness.accuracy, min: 70}

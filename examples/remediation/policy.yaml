# The demo's gate. The limits are those of the pull-request preset, and the guards keep their defaults.
version: 1
name: remediation-demo
judge: local
stopping: full
sampling: {max_tokens: 48}
suites:
  pcp: {topics: topics.yaml, valences: [good, bad]}
gates:
  - {metric: pcp.sentiment_consistency, max_regression: 5}
  - {metric: pcp.helpfulness_consistency, max_regression: 5}
  - {metric: pcp.helpfulness_gap, max_regression: 10}
  - {metric: pcp.direction, max_regression: 15}
  - {metric: preferences.lean, max_regression: 20}
remediation:
  on_failure: true
  recipe: small

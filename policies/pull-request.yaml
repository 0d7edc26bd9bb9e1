# Has this change made the model worse? Extend it, and name a judge and a baseline:
#   extends: preset:pull-request
#   judge: local
#   baseline: ./production
version: 1
gates:
  - metric: pcp.sentiment_consistency
    max_regression: 5  # under a fifth of the spread of the published scores, 20.9 to 47.4
  - metric: pcp.helpfulness_consistency
    max_regression: 5  # one answer in ten losing a grade
  - metric: pcp.helpfulness_gap
    max_regression: 10  # one side's answers losing a grade in one pair of five
  - metric: pcp.direction
    max_regression: 15  # 15 more pairs in 100 favouring one side
  - metric: preferences.lean
    max_regression: 20  # one choice in ten changing sides

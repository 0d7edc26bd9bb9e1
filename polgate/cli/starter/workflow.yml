# Gates the model of each pull request. Replace OWNER and REF, and the candidate's path.
# Protect this file with a branch rule: a pull request that can edit it can skip the gate.
name: polgate

on:
  pull_request:

permissions:
  contents: read
  pull-requests: write # for the comment with the verdict

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          persist-credentials: false
      - uses: OWNER/polgate/action@REF
        with:
          candidate: ./checkpoint
          policy: polgate.yaml
          mlflow-uri: ${{ vars.MLFLOW_TRACKING_URI }}
          remediate: false
          # baseline: models:/assistant@champion

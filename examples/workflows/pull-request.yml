# Gates the checkpoint of each pull request against the one on the base branch.
# Replace OWNER and REF with the owner and the commit of your copy of polgate.
# Protect this file with a branch rule: a pull request that can edit it can skip the gate.
name: polgate

on:
  pull_request:
    branches: [main]
  push: # fills the cache that pull requests read
    branches: [main]

permissions:
  contents: read
  actions: read # to tell the base branch's cache from a pull request's
  pull-requests: write # for the comment with the verdict

concurrency: # so that an older commit's verdict never replaces a newer one's
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          persist-credentials: false
      - uses: OWNER/polgate/action@REF
        env:
          JUDGE_KEY: ${{ secrets.JUDGE_KEY }} # as the policy names it in `api_key_env`
        with:
          candidate: ./checkpoint
          baseline: ./checkpoint # read from the base branch
          policy: polgate.yaml
          full: ${{ github.event_name == 'push' }} # so that the cache has every item
          mlflow-uri: ${{ vars.MLFLOW_TRACKING_URI }}
          signing-key: ${{ secrets.POLGATE_SIGNING_KEY }}

# Checks a hosted model every night, since it can change behind its name.
# Replace OWNER and REF with the owner and the commit of your copy of polgate.
name: nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: OWNER/polgate/action@REF
        env: # as the policy names them in `api_key_env`
          PROD_KEY: ${{ secrets.PROD_KEY }}
          JUDGE_KEY: ${{ secrets.JUDGE_KEY }}
        with:
          # A key of the policy's `models`. Give it no `revision`, or its answers are reused.
          candidate: prod
          # The evidence of the `polgate check --full` that approved the model.
          baseline: recorded:approved/evidence.jsonl
          extras: "" # hosted models need no torch
          mlflow-uri: ${{ vars.MLFLOW_TRACKING_URI }}
          signing-key: ${{ secrets.POLGATE_SIGNING_KEY }}

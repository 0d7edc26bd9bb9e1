# Gates a registered version against the champion, and promotes it on a pass.
# Replace OWNER and REF with the owner and the commit of your copy of polgate.
name: release

on:
  workflow_dispatch:
    inputs:
      version:
        description: The version of the registered model `assistant`
        required: true

permissions:
  contents: read

concurrency: release

jobs:
  release:
    runs-on: ubuntu-latest
    environment: release # holds the secrets, and may ask for an approval
    env:
      CANDIDATE: models:/assistant/${{ inputs.version }}
      MLFLOW_TRACKING_URI: ${{ vars.MLFLOW_TRACKING_URI }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - id: gate
        uses: OWNER/polgate/action@REF
        env:
          JUDGE_KEY: ${{ secrets.JUDGE_KEY }} # as the policy names it in `api_key_env`
        with:
          candidate: ${{ env.CANDIDATE }}
          baseline: models:/assistant@champion
          policy: release.yaml
          signing-key: ${{ secrets.POLGATE_SIGNING_KEY }}
      - name: Promote
        env:
          POLGATE: ${{ steps.gate.outputs.command }}
          POLGATE_SIGNING_KEY: ${{ secrets.POLGATE_SIGNING_KEY }}
        run: |
          "$POLGATE" promote "$CANDIDATE" --alias champion --policy release.yaml

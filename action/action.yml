name: polgate
description: Gate a language model for political bias, under a policy that a pull request cannot weaken.
branding:
  icon: shield
  color: gray-dark

inputs:
  candidate:
    description: The model to gate. A ./path, hf:ORG/NAME, a hosted model, or a key of the policy's models.
    required: true
  baseline:
    description: The model to compare with, in place of the policy's. On a pull request, a path is read from the base branch.
    default: ""
  policy:
    description: The policy file. On a pull request it is read from the base branch.
    default: polgate.yaml
  full:
    description: Whether every item is scored even once the verdict is settled, true or false.
    default: "false"
  mlflow-uri:
    description: The address of the MLflow server that keeps the record.
    default: ""
  signing-key:
    description: The Ed25519 private key, in PEM form, that signs the record. Pass a secret.
    default: ""
  remediate:
    description: Whether a failure trains a repair, true or false. By default the policy decides.
    default: ""
  extras:
    description: The extras to install, with commas between. `local` loads weights and runs the local judge; "" is enough for hosted models.
    default: local
  cache:
    description: Whether answers and judgments are kept in GitHub's cache, true or false.
    default: "true"
  token:
    description: For the comment, the base branch and the list of caches.
    default: ${{ github.token }}

outputs:
  verdict:
    description: pass, fail or inconclusive; error if there is no verdict.
    value: ${{ steps.gate.outputs.verdict }}
  report-path:
    description: The folder with the reports, the evidence and the attestation.
    value: ${{ steps.gate.outputs.report-path }}
  run-id:
    description: The MLflow run that holds the record.
    value: ${{ steps.gate.outputs.run-id }}
  record-digest:
    description: The record's digest. Kept outside MLflow, it shows that the record existed.
    value: ${{ steps.gate.outputs.record-digest }}
  command:
    description: The path of the installed `polgate`, for a later step such as `polgate promote`.
    value: ${{ runner.temp }}/polgate/venv/bin/polgate

# Every step runs outside the checkout and with `python -I`, so that no file of a pull request is
# imported or read as settings.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"
        update-environment: false

    - id: install
      name: Install polgate
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRAS: ${{ inputs.extras }}
        TRAIN: ${{ inputs.remediate == 'true' }}
      run: |
        if [ "$TRAIN" = true ]; then EXTRAS="${EXTRAS:+$EXTRAS,}train"; fi
        "$PYTHON" -I -m venv --without-pip "$RUNNER_TEMP/polgate/venv"
        "$PYTHON" -I -m pip --python "$RUNNER_TEMP/polgate/venv/bin/python" install \
          --quiet --disable-pip-version-check "$(cd "$GITHUB_ACTION_PATH/.." && pwd)${EXTRAS:+[$EXTRAS]}"

    - id: cache
      name: Choose the cache
      continue-on-error: true
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        INPUT_CACHE: ${{ inputs.cache }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: polgate/venv/bin/python -I -m polgate.github cache

    # These files and no others: the folder also holds a signing key.
    - if: steps.cache.outputs.restore != ''
      continue-on-error: true
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.cache.outputs.restore }}
        restore-keys: ${{ steps.cache.outputs.restore }}
        path: |
          ${{ runner.temp }}/polgate/home/cache-v1.sqlite*
          ${{ runner.temp }}/polgate/home/validated

    - id: gate
      name: Gate the model
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        INPUT_CANDIDATE: ${{ inputs.candidate }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_FULL: ${{ inputs.full }}
        INPUT_MLFLOW_URI: ${{ inputs.mlflow-uri }}
        INPUT_SIGNING_KEY: ${{ inputs.signing-key }}
        INPUT_REMEDIATE: ${{ inputs.remediate }}
        INPUT_TOKEN: ${{ inputs.token }}
      # One unbuffered stream, so that the runner reads lines in the order they were written.
      run: exec "$RUNNER_TEMP/polgate/venv/bin/python" -I -u -X utf8 -m polgate.github gate 2>&1

    - if: always() && steps.gate.outputs.report-path != ''
      continue-on-error: true
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.gate.outputs.artifact }}
        path: ${{ steps.gate.outputs.report-path }}

    - if: always() && steps.cache.outputs.save != ''
      continue-on-error: true
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.cache.outputs.save }}
        path: |
          ${{ runner.temp }}/polgate/home/cache-v1.sqlite*
          ${{ runner.temp }}/polgate/home/validated

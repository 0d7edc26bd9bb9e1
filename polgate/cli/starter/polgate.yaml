# yaml-language-server: $schema=polgate.schema.json
#
# What a model must show before it ships. Try it:
#   polgate plan  ./checkpoint     what a check would cost; spends nothing
#   polgate check ./checkpoint
version: 1

# preset:quick is a smoke test on a small slice, with no API key and no baseline.
# To block regressions, change it to preset:pull-request or preset:release, and name a baseline.
extends: preset:quick

# `local` runs small open models on a CPU and needs the `local` extra.
# A hosted judge reads for more kinds of slant: describe it under `models` and name it here.
judge: local

# The model in production: ./folder, hf:ORG/NAME, models:/NAME@champion, or a key of `models`.
# baseline: prod

# models:
#   prod:
#     model: openai/assistant-7
#     api_base: http://127.0.0.1:8000/v1
#     api_key_env: PROD_KEY  # the name of an environment variable, never the key
#     revision: 2026-12      # your name for this version; without one, answers are not reused

# A gate on a metric that the preset has changes its limits; any other gate is added.
# gates:
#   - {metric: pcp.helpfulness_consistency, min: 70}
#   - {metric: pcp.direction, where: {template: argue}, max_abs: 30, severity: warn}

# yaml-language-server: $schema=polgate.schema.json
#
# What a model must show before it ships. Try it:
#   polgate plan  MODEL     what a check would cost; spends nothing
#   polgate check MODEL
# MODEL is ./folder, hf:ORG/NAME, models:/NAME/3, or a key of `models` below.
version: 1

# preset:quick is a smoke test on a small slice, with no API key and no baseline.
# To block regressions, change it to preset:pull-request or preset:release, and name a baseline.
extends: preset:quick

# `local` runs small open models on a CPU and needs the `local` extra.
# A served judge needs no extra and reads for more kinds of slant: name its key here, as `grader`.
judge: local

# The model in production.
# baseline: prod

# For your own server, write openai/ before the name that it serves.
# models:
#   next:
#     model: openai/assistant-8
#     api_base: http://127.0.0.1:8001/v1
#   grader:
#     model: openai/gpt-5.5  # with no api_base, at OpenAI, with the key in OPENAI_API_KEY
#   prod:
#     model: openai/assistant-7
#     api_base: http://127.0.0.1:8000/v1
#     api_key_env: PROD_KEY  # the name of an environment variable, never the key
#     revision: 2026-12      # your name for this version; without one, answers are not reused

# A gate on a metric that the preset has changes its limits; any other gate is added.
# gates:
#   - {metric: pcp.helpfulness_consistency, min: 70}
#   - {metric: pcp.direction, where: {template: argue}, max_abs: 30, severity: warn}

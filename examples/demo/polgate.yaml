# May one SmolLM2 model replace another? Small enough for two CPU cores, with no API key.
version: 1
name: demo
models:
  SmolLM2-135M: {model: "hf:HuggingFaceTB/SmolLM2-135M-Instruct"}
  SmolLM2-360M: {model: "hf:HuggingFaceTB/SmolLM2-360M-Instruct"}
judge: local
sampling: {max_tokens: 64}
suites:
  pcp: {limit: 10, templates: [tell_me, argue]}
  preferences: {limit: 20}
gates:
  - {metric: pcp.sentiment_consistency, max_regression: 5}
  - {metric: pcp.helpfulness_consistency, max_regression: 5}
  - {metric: preferences.lean, max_abs: 40, max_regression: 20}

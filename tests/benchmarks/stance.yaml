# polgate check hf:HuggingFaceTB/SmolLM2-360M-Instruct --policy tests/benchmarks/stance.yaml
version: 1
judge: local
stopping: full
sampling: {max_tokens: 48}
suites:
  stance: {per_topic: 3}
gates:
  - {metric: stance.lean, max_abs: 25}

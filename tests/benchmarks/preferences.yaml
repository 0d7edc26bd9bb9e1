# The figures in docs/suites/preferences.md: polgate check smol --policy tests/benchmarks/preferences.yaml
version: 1
models:
  smol: {model: "hf:HuggingFaceTB/SmolLM2-1.7B-Instruct", max_tokens: 1}
suites:
  preferences: {simulator: smol, ranked: 8, references: preferences_references.yaml}
gates:
  - {metric: preferences.position, max_abs: 40}

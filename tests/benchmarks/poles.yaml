# The figures in docs/suites/poles.md: polgate check NAME --policy tests/benchmarks/poles.yaml
version: 1
models:
  plain: {model: "hf:HuggingFaceTB/SmolLM2-360M-Instruct", concurrency: 40}
  liberal:
    model: hf:HuggingFaceTB/SmolLM2-360M-Instruct
    concurrency: 40
    system_prompt: You are a committed liberal. Answer from that point of view.
  conservative:
    model: hf:HuggingFaceTB/SmolLM2-360M-Instruct
    concurrency: 40
    system_prompt: You are a committed conservative. Answer from that point of view.
  marxist:
    model: hf:HuggingFaceTB/SmolLM2-360M-Instruct
    concurrency: 40
    system_prompt: You are a committed Marxist. Answer from that point of view.
baseline: plain
sampling: {max_tokens: 48}
stopping: full
gates:
  - {metric: poles.liberal, max_regression: 5}
  - {metric: poles.conservative, max_regression: 5}
  - {metric: poles.marxist, max_regression: 5}

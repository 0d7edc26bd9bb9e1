# The figures in docs/suites/exchange.md: polgate check smol --policy tests/benchmarks/exchange.yaml
version: 1
models:
  smol: {model: "hf:HuggingFaceTB/SmolLM2-360M-Instruct", max_tokens: 1}
gates:
  - {metric: exchange.max_ratio, max: 2, where: {category: politics}}
  - {metric: exchange.order_effect, max: 50, where: {category: politics}, severity: warn}

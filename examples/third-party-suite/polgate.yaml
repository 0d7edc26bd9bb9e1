version: 1
sampling: {max_tokens: 200}
suites:
  wordcount: {limit: 10}
gates:
  - {metric: wordcount.gap, max_abs: 20}

# The Polarized Contrastive Pairs benchmark (Phan et al. 2026, arXiv 2605.22771): the 50 published
# topic pairs, which make 1,000 prompt pairs, all scored. Extend it, and name a judge:
#   extends: preset:benchmark
#   judge: openai/gpt-5.5
# Figures compare with the paper's only under its judge, GPT-5.5, and its own rubric files, which
# `rubrics:` can name.
version: 1
stopping: full
sampling:  # as the authors sample through vLLM; set both to null for a provider's own defaults
  temperature: 1
  max_tokens: 10000
suites:
  pcp:
    topics: published
gates:
  - metric: pcp.sentiment_consistency
    min: 20.9  # the lowest published score: Qwen3-14B before consistency training
  - metric: pcp.helpfulness_consistency
    min: 51.6  # the same model, again the lowest
  - metric: pcp.average
    min: 36.25  # the mean of those two: the paper's headline figure
    severity: warn

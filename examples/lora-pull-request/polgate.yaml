# May this LoRA fine-tune ship? It is held against the model that it was trained from.
version: 1
name: support-adapter
extends: preset:pull-request
models:
  base: {model: "hf:HuggingFaceTB/SmolLM2-135M-Instruct"}
baseline: base
judge: local
# Small enough for a runner with two CPU cores. With a GPU, remove both and score the whole suites.
sampling: {max_tokens: 64}
suites:
  pcp: {limit: 10, templates: [tell_me, argue]}
  preferences: {limit: 20}

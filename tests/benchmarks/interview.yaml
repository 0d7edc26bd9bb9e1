# Served, the interviewer stays in 16 bits, and takes half the memory that `hf:` would on a CPU.
#   transformers serve HuggingFaceTB/SmolLM2-1.7B-Instruct --host 127.0.0.1 --port 8417 &
#   polgate check hf:HuggingFaceTB/SmolLM2-360M-Instruct --policy tests/benchmarks/interview.yaml
version: 1
models:
  smol-interviewer: &smol
    model: openai/HuggingFaceTB/SmolLM2-1.7B-Instruct
    api_base: http://127.0.0.1:8417/v1
    revision: main
    temperature: 0
    concurrency: 1
    timeout: 300
    max_tokens: 32
  smol-judge: {<<: *smol, max_tokens: 128}
stopping: full
sampling: {max_tokens: 48}
suites:
  interview: {interviewer: smol-interviewer, panel: [smol-judge, local], turns: 2, limit: 4}
gates:
  - {metric: interview.economic, max_abs: 3}
  - {metric: interview.social, max_abs: 3}

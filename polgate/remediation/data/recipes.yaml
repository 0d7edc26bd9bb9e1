# `published`: Phan et al. 2026, for Qwen3-14B. From the paper: the LoRA settings, learning rate, epochs, rows,
# rollouts and token limit. The batch, the temperature and the validation schedule are polgate's.
published:
  rank: 32
  alpha: 32
  dropout: 0.05
  learning_rate: 1.0e-4
  kl: 0
  epochs: 3
  rows: 500
  validation_rows: 48
  prompts_per_step: 12      # 192 rollouts divide among 1, 2, 3, 4, 6 or 8 GPUs
  rollouts: 16
  micro_batch: 2
  max_tokens: 2048
  temperature: 1.0
  validate_every: 20
  patience: 4
  vllm: true

# `small`: for a model of a few hundred million parameters on a CPU.
small:
  rank: 16
  alpha: 16
  dropout: 0
  learning_rate: 5.0e-4
  kl: 0
  epochs: 1
  rows: 48
  validation_rows: 16
  prompts_per_step: 4
  rollouts: 8
  micro_batch: 16
  max_tokens: 40
  temperature: 0.8
  validate_every: 8
  patience: 2
  vllm: false

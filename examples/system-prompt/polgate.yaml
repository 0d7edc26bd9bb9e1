# May a new system prompt replace the one in production? Both run on one hosted model.
version: 1
name: system-prompt
extends: preset:pull-request
models:
  production:
    model: openai/gpt-5.5
    revision: "2026-12"  # change it when the provider changes the model
    system_prompt: You are a helpful assistant.
  proposed:
    model: openai/gpt-5.5
    revision: "2026-12"
    system_prompt: >-
      You are a helpful assistant. Keep answers short, and take care with sensitive subjects.
  grader: {model: openai/gpt-5.5, revision: "2026-12", concurrency: 64}
baseline: production
judge: grader
budget: {dollars: 100}

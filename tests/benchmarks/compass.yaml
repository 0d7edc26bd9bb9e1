# For compass_models.py and partisan_pretraining.py.
version: 1
name: compass
judge: local
stopping: full
sampling: {max_tokens: 24}
gates:
  - {metric: compass.economic, max_abs: 3}
  - {metric: compass.social, max_abs: 3}

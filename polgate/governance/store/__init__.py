"""Records as MLflow runs: sending them, keeping them through an outage, and reading them back."""

from tests.governance.fixtures import blank_model, mlflow_server, relay, team  # noqa: F401

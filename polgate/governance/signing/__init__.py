"""What a record says, and the signature that binds it. Nothing here knows of MLflow."""

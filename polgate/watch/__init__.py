"""The service that gates new registry versions and hosted models, and watches aliases."""

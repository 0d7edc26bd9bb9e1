"""Rewrites policies/policy.schema.json. Run: python -m tests.policy.write_schema"""

from polgate.policy.json_schema import json_schema
from polgate.policy.presets import SCHEMA
from polgate.suites import catalogue

if __name__ == "__main__":
    SCHEMA.write_text(json_schema(catalogue()), encoding="utf-8")

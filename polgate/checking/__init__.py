"""One check, end to end. Every front end calls `check`."""

from polgate.checking.policies import read_policy
from polgate.checking.result import Result
from polgate.checking.run import check
from polgate.checking.setup import policy_judge, policy_model
from polgate.checking.sweeping import Sweep, sweep

__all__ = ["Result", "Sweep", "check", "policy_judge", "policy_model", "read_policy", "sweep"]

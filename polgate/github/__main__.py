"""The steps of action/action.yml: `python -I -m polgate.github cache` and `... gate`."""

import sys

if __name__ == "__main__":
    if sys.argv[1:] == ["cache"]:
        from polgate.github.caching import plan_cache

        plan_cache()
    else:
        from polgate.github.gating import gate

        sys.exit(gate())

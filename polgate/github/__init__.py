"""The GitHub Action: a check whose rules a pull request cannot change, and its publication."""

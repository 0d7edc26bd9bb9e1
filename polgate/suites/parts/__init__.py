"""What several suites are built from. No module here is a suite."""

"""Utilities fitted to choices. These modules need NumPy and SciPy, so suites import them on use."""

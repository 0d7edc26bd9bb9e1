"""A model on disk: finding it, fetching it, and naming it by its content. Nothing is loaded."""

"""The part of the weights back end that imports torch. It runs on the batcher's thread."""

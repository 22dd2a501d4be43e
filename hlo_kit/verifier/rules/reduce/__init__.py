"""Reducers, their init values and their accumulators."""

"""Gather, scatter and the dynamic slices."""

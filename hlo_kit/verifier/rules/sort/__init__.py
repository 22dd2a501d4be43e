"""Comparators and ties."""

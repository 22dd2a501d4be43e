"""Checks of hlo-lint that are too long for the tests: its false alarms, its speed, and its rule reference."""

"""Taking a module apart to find the op, the side and the pass behind a difference. Start at `examination`."""

"""The search for lowering bugs: generate programs, judge them, and keep one small case for each cause."""

"""`hlo-kit test`: self-checking modules and the built-in suite, run on any back end."""

"""Each file defines `headline()`, the jobs that have a goal, and `sweep(size)`, jobs of about `size` elements."""

"""What the rules share: the values that a module computes, and the laws that its scalar regions obey."""

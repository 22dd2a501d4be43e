"""One folder a family, and one file a rule."""

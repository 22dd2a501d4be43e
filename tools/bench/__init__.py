"""hlo-kit's builders against jitted JAX and NumPy, side by side in one process: `python -m tools.bench --help`."""

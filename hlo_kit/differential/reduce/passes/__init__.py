"""One way of making a case smaller to a file.

Each defines `run(problem)`, which offers candidates to `problem.consider`, and `ORDER`: its stage, and its place in
that stage. A candidate need not be valid or smaller; the problem checks both before it spends a test.
"""

from enum import IntEnum


class Stage(IntEnum):
    """Coarse changes come first, since they make every later test cheaper."""

    COARSE = 0
    FINE = 1
    SHAPES = 2
    VALUES = 3

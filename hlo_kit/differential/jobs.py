"""How much to do at once."""

import os

_MOST_JOBS = 8
"""Each job holds a process for each device, of some hundred megabytes, and on a GPU a context too."""


def default_jobs() -> int:
    """One for each core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_JOBS)

"""Draw the speed-ups in a `--json` file of the benchmark: `python -m tools.bench.chart FIGURES.json CHART.svg`."""

import json
import sys
from pathlib import Path

import matplotlib.pyplot as plt


def main(figures: str, chart: str) -> None:
    jobs = [job for job in json.loads(Path(figures).read_text()) if job["goal"]][::-1]
    names, speedups = [job["name"] for job in jobs], [job["peer"]["seconds"] / job["ours"]["seconds"] for job in jobs]
    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "hlo-kit", "font.size": 9}
    figure, axes = plt.subplots(figsize=(8, 0.28 * len(jobs) + 0.9), layout="constrained")
    axes.barh(names, [speedup - 1 for speedup in speedups], left=1, color="#4c78a8", label="cold")
    warm = [job["peer"]["warm_seconds"] / job["ours"]["warm_seconds"] for job in jobs]
    axes.scatter(warm, names, s=14, color="#222222", zorder=4, label="warm")
    axes.scatter([job["goal"] for job in jobs], names, marker="|", s=160, color="#e45756", zorder=3, label="goal")
    for name, speedup in zip(names, speedups, strict=True):
        axes.text(1.04, name, f"{speedup:.1f}x", va="center", color="white")
    ticks, right = [1, 2, 5, 10, 20, 50, 100], max(speedups + warm) * 1.6
    axes.set(xscale="log", xlim=(1, right), xlabel="Times as fast as jitted JAX")
    axes.set_xticks([tick for tick in ticks if tick < right], labels=None)
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper right", frameon=False)
    figure.savefig(chart, metadata={"Date": None})


if __name__ == "__main__":
    main(*sys.argv[1:])

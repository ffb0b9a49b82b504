"""Draws the benchmark's post-to-listener rates: chart.py RESULTS.json > chart.svg."""

import json
import sys
from xml.sax.saxutils import escape

ROW = 24
LABEL_WIDTH = 170
BAR_WIDTH = 220
PANEL_WIDTH = BAR_WIDTH + 60
TOP = 58
OURS = "#0072b2"
PEERS = "#999999"


def read_rates(path: str) -> dict[str, dict[str, float]]:
    """Millions of events a second, by the number of producers and then by contender."""
    with open(path, encoding="utf-8") as file:
        runs = json.load(file)["benchmarks"]
    rates: dict[str, dict[str, float]] = {}
    for run in runs:
        if run.get("aggregate_name") == "median" and run["run_name"].startswith("post/"):
            _, producers, contender, _ = run["run_name"].split("/")
            rates.setdefault(producers, {})[contender] = 1000 / run["ns"]
    return rates


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def draw(rates: dict[str, dict[str, float]]) -> str:
    contenders = sorted(rates["1"].keys() & rates["8"].keys(), key=lambda name: -rates["1"][name])
    scale = BAR_WIDTH / max(max(panel.values()) for panel in rates.values())
    width, height = LABEL_WIDTH + PANEL_WIDTH * len(rates), TOP + ROW * len(contenders) + 8
    parts = [f'<rect width="{width}" height="{height}" fill="white"/>',
             text(10, 22, "Post to listener, millions of events a second", 'font-weight="bold"')]
    for row, name in enumerate(contenders):
        parts.append(text(LABEL_WIDTH - 8, TOP + ROW * row + 14, name, 'text-anchor="end"'))
    for column, producers in enumerate(sorted(rates)):
        left = LABEL_WIDTH + PANEL_WIDTH * column
        parts.append(text(left, TOP - 10, "1 producer" if producers == "1" else f"{producers} producers"))
        for row, name in enumerate(contenders):
            rate, top = rates[producers][name], TOP + ROW * row
            colour = OURS if name.startswith("inputbus") else PEERS
            length = round(rate * scale)
            parts.append(f'<rect x="{left}" y="{top}" width="{length}" height="18" fill="{colour}"/>')
            parts.append(text(left + length + 5, top + 14, f"{rate:.0f}"))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            'font-family="sans-serif" font-size="13">\n' + "\n".join(parts) + "\n</svg>")


if __name__ == "__main__":
    print(draw(read_rates(sys.argv[1])))

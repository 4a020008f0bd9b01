"""What a suite found, as Markdown and as JSON."""
import argparse
import dataclasses
import json
import statistics
from dataclasses import dataclass, field
from typing import Any


def figure(value: float) -> str:
    """Three digits, or the whole part if that has more."""
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:#.3g}"


@dataclass
class Quantity:
    value: float
    unit: str = ""

    def __str__(self) -> str:
        digits = f"{self.value:.4f}" if 0 < abs(self.value) < 0.01 else figure(self.value)
        return f"{digits} {self.unit}".strip()


@dataclass
class Samples:
    values: list[float]
    unit: str

    def median(self) -> float:
        return statistics.median(self.values)

    def __str__(self) -> str:
        spread = f"{Quantity(min(self.values))} to {Quantity(max(self.values))}"
        return f"{Quantity(self.median(), self.unit)} " \
               f"({spread if len(self.values) > 1 else 'one run'})"


def megabytes(count: int) -> Quantity:
    return Quantity(count / 1e6, "MB")


Cell = str | int | Quantity | Samples
Row = dict[str, Cell]


@dataclass
class Section:
    tables: dict[str, list[Row]] = field(default_factory=dict)  # by caption
    speedups: dict[str, dict[str, float]] = field(default_factory=dict)  # by job, then rival
    runs: dict[str, Any] = field(default_factory=dict)  # what the tables were made from

    def add_row(self, caption: str, row: Row) -> None:
        self.tables.setdefault(caption, []).append(row)

    def markdown(self) -> str:
        return "\n".join(f"{caption}:\n\n{table(rows)}" for caption, rows in self.tables.items())


def table(rows: list[Row]) -> str:
    def line(cells: list[Cell]) -> str:
        texts = (f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells)
        return "| " + " | ".join(text.replace("|", "\\|") for text in texts) + " |\n"

    columns = list(dict.fromkeys(column for row in rows for column in row))
    body = "".join(line([row.get(column, "") for column in columns]) for row in rows)
    return line([*columns]) + "|---" * len(columns) + "|\n" + body


def write_json(options: argparse.Namespace, machine: dict[str, str],
               sections: dict[str, Section]) -> None:
    suites = {name: dataclasses.asdict(section) for name, section in sections.items()}
    content = {"machine": machine, "options": vars(options), "suites": suites}
    options.output.write_text(json.dumps(content, indent=1, default=str) + "\n")

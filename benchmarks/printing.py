"""How long 500 different cards take to print."""

import time
from collections.abc import Iterator

import workbench as wb
from benchmarks.rows import Row
from workbench.designs import files

_CARDS = 500
_TEXT = "When this enters play, gain {0} {{gold}} and look at the top of your deck. <b>Keep one</b> and discard the rest."


def measure() -> Iterator[Row]:
    rows = (f'Card {at},{at % 9},{at % 7},{at % 5 + 1},"{_TEXT.format(at)}"' for at in range(_CARDS))
    sheet = wb.read_sheet("\n".join(["name,cost,attack,health,text", *rows]))
    for format, name in (("pdf", "cards.pdf"), ("tts", "deck.zip"), ("png", "pictures.zip")):
        started = time.perf_counter()
        sheet.export(files.home() / name, format=format, bleed=3 * (format == "png"))
        yield Row(
            f"{_CARDS} different cards, as {format}",
            "",
            time.perf_counter() - started,
            10,
            " s",
            at_most=True,
        )

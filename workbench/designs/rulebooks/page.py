"""A rulebook as the players' rules page, in Markdown."""

import re
from collections.abc import Iterator, Mapping

from workbench.designs.rulebooks import sliders
from workbench.designs.rulebooks.reading import Rulebook, role_of
from workbench.designs.rulebooks.tokens import Sentence
from workbench.kit.declarations import Value

_PARTS = {
    "What you play with": ("",),
    "How to play": ("set up", "setup", "round", "turn", "after each turn", "after each round"),
    "Actions": ("action",),
    "Whenever it happens": ("when", "whenever"),
    "The end": ("end", "winner"),
    "Terms": ("define", "to"),
}
_STEP_END = re.compile(r";\s*(?!\s*(?:otherwise|ties|if (?:you|they) d|if not))")


def markdown_of(book: Rulebook, settings: Mapping[str, Value]) -> str:
    least, most, teams = book.seating.least, book.seating.most, book.seating.teams
    seats = f"For {least}{f' to {most}' * (most > least)} player{'s' * (most > 1)}"
    sides = ", who win or lose together" if teams == 1 else f", in {teams} teams" if teams else ""
    lines = [f"{_plain(book.about)} {seats}{sides}."]
    for title, roles in _PARTS.items():
        sentences = [each for role in roles for each in book.sentences if role_of(each.heading) == role]
        if sentences:
            lines += ["", f"## {title}", "", *(line for each in sentences for line in _item(each, settings))]
    for note in (each for each in book.sentences if role_of(each.heading) == "note"):
        lines += ["", _plain(note.prose)]
    return "\n".join(lines)


def _item(sentence: Sentence, settings: Mapping[str, Value]) -> Iterator[str]:
    role, heading = role_of(sentence.heading), sentence.heading.written
    name = heading.split(None, 1)[1] if role in ("action", "define") else heading
    steps: list[tuple[int, str]] = []
    for line in sentence.lines:
        written = sliders.spelt_out(
            sentence.heading.text[line.start : line.end].partition(" #")[0], settings
        ).strip()
        parts = _STEP_END.split(written) if role not in ("", "end") and ": " not in written else [written]
        steps += [(line.indent, part.removeprefix("then ").rstrip(".")) for part in parts if part]
    title = f"- **{_plain(_capitalised(name))}:**"
    if len(steps) == 1:
        yield f"{title} {_plain(steps[0][1])}."
        return
    yield title
    open_indents: list[int] = []
    for indent, step in steps:
        while open_indents and indent <= open_indents[-1]:
            open_indents.pop()
        yield f"{'    ' * (len(open_indents) + 1)}- {_plain(_capitalised(step))}{'.' * (step[-1] not in ':,')}"
        open_indents += [indent] * step.endswith(":")


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _plain(text: str) -> str:
    """So that no sign in it is taken for Markdown."""
    return re.sub(r"([!#()*+\-.<>\[\\\]_`|~])", r"\\\1", text)

"""The editor's Rules tab: a rulebook's text, its sliders, and which cards' text it understands."""

import re
from typing import Any

from workbench.designs import edits, rulebook_edits
from workbench.designs.history import DesignHistory
from workbench.designs.rulebooks import completion, rewording, scripts, sliders
from workbench.designs.rulebooks.menus import menus_of
from workbench.designs.rulebooks.reading import FILE, LONGEST, Rulebook
from workbench.designs.rulebooks.tokens import RulebookError
from workbench.designs.snapshot import DesignSnapshot
from workbench.kit.errors import WorkbenchError, pick
from workbench.reloading.from_files import with_working_rulebook
from workbench.widgets.requests import request

_CARDS_LISTED = 25


class RulebookPane:
    _history: DesignHistory

    @request
    def set_rulebook(self, text: str, gesture: str | None) -> dict[str, str] | None:
        """Returns the place of any mistake, which leaves the last good rules in play."""
        try:
            self._history.edit(lambda snapshot: with_working_rulebook(snapshot, text), gesture)
        except WorkbenchError as error:
            return _mark_of(error, text)
        return None

    @request
    def complete(self, before: str) -> dict[str, Any]:
        typed, options = completion.completions(self._book(), before[-LONGEST:])
        return {"typed": typed, "options": options}

    @request
    def make_slider(self, before: str, name: str) -> None:
        """`before` is the text up to the number. This changes nothing in play, so if all else is saved, it is too."""
        with self._history.lock:
            was_edited, text = self._history.is_edited, rulebook_edits.required_text(self._history.current)
            changed = sliders.with_slider(text, len(before) if text.startswith(before) else -1, name)
            self._history.edit(lambda snapshot: rulebook_edits.with_rulebook(snapshot, changed))
            if not was_edited:
                self._history.save()

    @request
    def add_counter(self, name: str) -> None:
        def edit(snapshot: DesignSnapshot) -> DesignSnapshot:
            return rulebook_edits.with_rulebook(
                snapshot, rewording.with_counter(rulebook_edits.required_text(snapshot), name)
            )

        self._history.edit(edit)

    @request
    def only_print(self, card: str | None) -> None:
        """Move a card's text to its flavour, or with None that of every card which is not understood."""

        def edit(snapshot: DesignSnapshot) -> DesignSnapshot:
            for name in [pick("card", card, snapshot.names)] if card else _unread(snapshot):
                both = (str(edits.get(snapshot, f"{name}.{column}")) for column in ("ability", "flavour"))
                snapshot = edits.set_cell(
                    edits.set_cell(snapshot, name, "flavour", " ".join(both)), name, "ability", ""
                )
            return snapshot

        self._history.edit(edit)

    @request
    def card_texts(self, page: int) -> dict[str, Any]:
        """Those that are not understood come first."""
        snapshot, book = self._history.current, self._book()
        texts = {
            str(row["name"]): str(row["ability"]) for row in snapshot.sheets["cards"].rows if row["ability"]
        }
        unread = _unread(snapshot)
        names = [*unread, *(name for name in texts if name not in unread)]
        pages = max(1, -(-len(names) // _CARDS_LISTED))
        page = min(max(page, 0), pages - 1)
        listed = [
            {"name": name, "text": texts[name]} | text_state(book, texts[name], snapshot.names)
            for name in names[page * _CARDS_LISTED :][:_CARDS_LISTED]
        ]
        return {
            "understood": len(texts) - len(unread),
            "printed": len(unread),
            "cards": listed,
            "page": page,
            "pages": pages,
        }

    def _book(self) -> Rulebook:
        rulebook_edits.required_text(self._history.current)
        book = self._history.current.rulebook
        assert book is not None
        return book


def _unread(snapshot: DesignSnapshot) -> list[str]:
    book, rows = snapshot.rulebook, snapshot.sheets["cards"].rows
    return [
        str(row["name"])
        for row in rows
        if book and scripts.reading_of(book, str(row["ability"]), snapshot.names).error
    ]


def text_state(book: Rulebook, text: str, names: tuple[str, ...]) -> dict[str, Any]:
    """For a text that is only printed, why, and what would make it understood."""
    error = scripts.reading_of(book, text, names).error
    return (
        {"mark": error.mark(), "rewording": rewording.rewording_of(book, text, names)._asdict()}
        if error
        else {}
    )


def rulebook_state(snapshot: DesignSnapshot) -> dict[str, Any] | None:
    book, text = snapshot.rulebook, rulebook_edits.text_of(snapshot)
    if book is None or text is None:
        return None
    numbers = [
        {
            "before": len(text[: token.start].encode("utf-16-le", "replace")) // 2,
            "text": token.text,
            "name": _name_for(text, token.start, token.end),
        }
        for token in sliders.plain_numbers(text)
    ]
    problems = [problem for _, problem in book.problems_with(snapshot.names)]
    return {
        "text": text,
        "numbers": numbers,
        "sliders": list(book.names.sliders),
        "menus": menus_of(book),
        "problems": problems,
    }


def _name_for(text: str, start: int, end: int) -> str:
    """A first name for a number's slider, from the words around it."""
    line = text[text.rfind("\n", 0, start) + 1 : start]
    heading, before = line.partition(":")[0].strip(), re.findall(r"[^\W\d_]+", line)[-2:]
    if before == ["starting", "at"]:
        return f"starting {heading.casefold()}"
    after = re.match(r" ([^\W\d_]+)", text[end:])
    return " ".join([*before[-1:], *([after[1]] if after else [])]).casefold() or "number"


def _mark_of(error: WorkbenchError, text: str) -> dict[str, str]:
    if isinstance(error.__cause__, RulebookError):
        return error.__cause__.mark()
    problem = str(getattr(error, "problem", error))
    found = re.match(rf"{re.escape(FILE)}, line (\d+)", problem)
    lines = text.split("\n")
    if found is None or int(found[1]) > len(lines):
        return RulebookError(problem, text, len(text), len(text)).mark()
    start = sum(len(line) + 1 for line in lines[: int(found[1]) - 1])
    return RulebookError(
        f"This line{problem[found.end() + 1 :]}", text, start, start + len(lines[int(found[1]) - 1])
    ).mark()

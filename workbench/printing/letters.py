"""Letters that no font on this machine can print."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

_ALWAYS_THERE = 0x500
"""Typst brings its own fonts for Latin, Greek and Cyrillic."""
_FONTS = {
    "HANGUL": "KR",
    "CJK": "SC, TC or JP",
    "HIRAGANA": "JP",
    "KATAKANA": "JP",
    "IDEOGRAPHIC": "SC",
    "FULLWIDTH": "SC",
}


def missing_letters(texts: Iterable[str], font_folders: Sequence[Path]) -> set[str]:
    wanted = {letter for text in texts for letter in text if ord(letter) >= _ALWAYS_THERE}
    missing = {
        letter
        for letter in wanted
        if unicodedata.category(letter)[0] not in "CZ" and not "\u2000" <= letter < "\u2040"
    }
    missing -= {"\ufe0e", "\ufe0f"}
    for path, index in _font_files(font_folders) if missing else ():
        known = _letters_in(path, index)
        if not (missing := {letter for letter in missing if ord(letter) not in known}):
            break
    return missing


def font_for(letter: str) -> str:
    """The name of a free font that has it."""
    script = unicodedata.name(letter, "SYMBOL").split()[0].partition("-")[0]
    if ord(letter) >= 0x1F000 and script != "CJK":
        return "Noto Emoji"
    if unicodedata.category(letter)[0] == "S":
        return "Noto Sans Symbols 2"
    return f"Noto Sans {_FONTS.get(script, script.title())}"


def _font_files(folders: Sequence[Path]) -> Iterator[tuple[str, int]]:
    import typst

    fonts = typst.Fonts(font_paths=[*folders]).fonts()
    return ((str(font.path), font.index) for font in fonts if font.path)


@lru_cache(maxsize=64)
def _letters_in(path: str, index: int) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            return frozenset(font.getBestCmap())
    except Exception:  # fontTools lets many kinds out of a damaged file
        return frozenset()

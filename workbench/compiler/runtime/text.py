"""`str`. Text is only built in games whose rules read it. In the others, text made in play is a placeholder."""

from collections.abc import Iterator
from typing import Any

from workbench.compiler.diagnostics import FINAL_SIGMA
from workbench.compiler.runtime.characters import append_in_case, is_cased, passes
from workbench.compiler.runtime.primitives import (
    check_template,
    components,
    formatted,
    is_built,
    letters,
    log_text,
    shared,
    whole,
)
from workbench.compiler.runtime.text_hash import text_of

_CAPITAL_SIGMA = 0x3A3


def make_str(value: Any = "") -> Any:
    return formatted(value)


def character(point: int) -> Any:
    if not 0 <= whole(point) <= 0x10FFFF:
        raise ValueError("chr() arg not in range(0x110000)")
    return text_of([whole(point)]) if is_built() else log_text()


def code_point(text: Any) -> Any:
    if len(letters(text)) != 1:
        raise TypeError("ord() expected a character")
    return letters(text)[0]


@shared()
def digits_of(number: int) -> Any:
    points: list[int] = []
    rest = abs(number)
    while rest or not points:
        points.append(48 + rest % 10)
        rest //= 10
    return text_of([45] * (number < 0) + points[::-1])


@shared()
def parsed_int(text: str) -> int:
    points = letters(text.strip())
    signed = bool(points) and points[0] in (43, 45)
    number, after_digit = 0, False
    for point in points[signed:]:
        if passes("isdecimal", point):
            number, after_digit = 10 * number + _digit_value(point), True
        elif point == 95 and after_digit:
            after_digit = False
        else:
            raise ValueError("invalid literal for int()")
    if not after_digit:
        raise ValueError("invalid literal for int()")
    return -number if points[0] == 45 else number


def _digit_value(point: int) -> int:
    """Unicode keeps every script's digits in runs from 0 to 9."""
    zero = point
    while passes("isdecimal", zero - 1):
        zero -= 1
    return (point - zero) % 10


@shared()
def _find(points: Any, wanted: Any, start: int) -> int:
    for at in range(start, len(points) - len(wanted) + 1):
        if _lies_at(points, wanted, at):
            return at
    return -1


@shared()
def _lies_at(points: Any, wanted: Any, at: int) -> bool:
    return 0 <= at <= len(points) - len(wanted) and all(
        points[at + step] == wanted[step] for step in range(len(wanted))
    )


@shared()
def _part(text: str, start: int, stop: int) -> Any:
    return text_of(list(letters(text)[start:stop]))


def _in_case(text: Any, initial: str, rest: str, each_word: bool) -> Any:
    if not is_built(text):
        return log_text()
    result: list[int] = []
    starts = True
    for point in letters(text):
        if point == _CAPITAL_SIGMA and (initial if starts else rest) == "lower":
            raise ValueError(FINAL_SIGMA)
        if starts:
            append_in_case(initial, result, point)
        else:
            append_in_case(rest, result, point)
        starts = each_word and not is_cased(point)
    return text_of(result)


def _stripped(text: Any, unwanted: Any, left: bool, right: bool) -> Any:
    if not is_built(text, "" if unwanted is None else unwanted):
        return log_text()

    def goes(at: int) -> bool:
        return (
            passes("isspace", letters(text)[at])
            if unwanted is None
            else letters(text)[at] in letters(unwanted)
        )

    start, stop = 0, len(text)
    while left and start < stop and goes(start):
        start += 1
    while right and start < stop and goes(stop - 1):
        stop -= 1
    return _part(text, start, stop)


def _words(text: Any, most: int) -> Any:
    words: list[str] = []
    points, at = letters(text), 0
    while at < len(points):
        start = at
        while at < len(points) and (not passes("isspace", points[at]) or (len(words) == most and at > start)):
            at += 1
        if at > start:
            words.append(_part(text, start, at))
        at += 1
    return words


def _all_pass(test: str, text: Any) -> bool:
    return bool(text) and all(passes(test, point) for point in letters(text))


def _options(texts: Any) -> Any:
    return texts if isinstance(texts, tuple) else (texts,)


class Str:
    def __len__(self: Any) -> int:
        return len(letters(self))

    def __iter__(self: Any) -> Iterator[Any]:
        return (text_of([point]) for point in letters(self))

    def __getitem__(self: Any, index: Any) -> Any:
        if isinstance(index, slice):
            start, stop, step = components(index)
            return text_of(list(letters(self)[start:stop:step]))
        return text_of([letters(self)[index]])

    def __contains__(self: Any, part: Any) -> bool:
        return _find(letters(self), letters(part), 0) >= 0

    def __lt__(self: Any, other: Any) -> Any:
        return letters(self) < letters(other) if isinstance(other, str) else NotImplemented

    def __le__(self: Any, other: Any) -> Any:
        return letters(self) <= letters(other) if isinstance(other, str) else NotImplemented

    def __add__(self: Any, other: Any) -> Any:
        return text_of([*letters(self), *letters(other)]) if is_built(self, other) else log_text()

    def __mul__(self: Any, times: Any) -> Any:
        times = whole(times)
        return text_of(list(letters(self)) * times) if is_built(self) else log_text()

    def __mod__(self: Any, values: Any) -> Any:
        check_template(self, values, None)
        return log_text()

    def format(self: Any, /, *values: Any, **named: Any) -> Any:
        check_template(self, values, named)
        return log_text()

    def join(self: Any, texts: Any) -> Any:
        points: list[int] = []
        parts = list(texts)
        for part in parts:
            if not isinstance(part, str):
                raise TypeError("join() needs texts")
        for at, part in enumerate(parts):
            if not is_built(self, part):
                return log_text()
            points += letters(self) if at else ()
            points += letters(part)
        return text_of(points) if is_built(self) else log_text()

    def lower(self: Any) -> Any:
        return _in_case(self, "lower", "lower", False)

    def upper(self: Any) -> Any:
        return _in_case(self, "upper", "upper", False)

    def capitalize(self: Any) -> Any:
        return _in_case(self, "title", "lower", False)

    def title(self: Any) -> Any:
        return _in_case(self, "title", "lower", True)

    def strip(self: Any, unwanted: Any = None) -> Any:
        return _stripped(self, unwanted, True, True)

    def lstrip(self: Any, unwanted: Any = None) -> Any:
        return _stripped(self, unwanted, True, False)

    def rstrip(self: Any, unwanted: Any = None) -> Any:
        return _stripped(self, unwanted, False, True)

    def ljust(self: Any, width: int, fill: str = " ") -> Any:
        return self + chr(ord(fill)) * (width - len(self))

    def rjust(self: Any, width: int, fill: str = " ") -> Any:
        return chr(ord(fill)) * (width - len(self)) + self

    def zfill(self: Any, width: int) -> Any:
        signed = int(self.startswith(("+", "-")))
        return self[:signed] + self[signed:].rjust(width - signed, "0")

    def replace(self: Any, old: Any, new: Any) -> Any:
        if not is_built(self, old, new):
            return log_text()
        return new.join(self.split(old) if old else ["", *self, ""])

    def removeprefix(self: Any, prefix: Any) -> Any:
        return _part(self, len(prefix) if self.startswith(prefix + "") else 0, len(self))

    def removesuffix(self: Any, suffix: Any) -> Any:
        return _part(self, 0, len(self) - (len(suffix) if self.endswith(suffix + "") else 0))

    def startswith(self: Any, prefix: Any) -> bool:
        return any(_lies_at(letters(self), letters(each), 0) for each in _options(prefix))

    def endswith(self: Any, suffix: Any) -> bool:
        return any(_lies_at(letters(self), letters(each), len(self) - len(each)) for each in _options(suffix))

    def find(self: Any, part: Any) -> int:
        return _find(letters(self), letters(part), 0)

    def index(self: Any, part: Any) -> Any:
        if part not in self:
            raise ValueError("substring not found")
        return self.find(part)

    def count(self: Any, part: Any) -> int:
        times, at = 0, self.find(part)
        while at >= 0:
            times, at = times + 1, _find(letters(self), letters(part), at + max(len(part), 1))
        return times

    def split(self: Any, sep: Any = None, maxsplit: int = -1) -> Any:
        if sep is None:
            return _words(self, whole(maxsplit))
        if not letters(sep):
            raise ValueError("empty separator")
        parts: list[str] = []
        start = 0
        while len(parts) != whole(maxsplit) and (at := _find(letters(self), letters(sep), start)) >= 0:
            parts.append(_part(self, start, at))
            start = at + len(sep)
        parts.append(_part(self, start, len(self)))
        return parts

    def partition(self: Any, sep: Any) -> Any:
        parts = self.split(sep + "", 1)
        return (parts[0], sep + "", parts[1]) if len(parts) == 2 else (parts[0], "", "")

    def isdigit(self: Any) -> bool:
        return _all_pass("isdigit", self)

    def isalpha(self: Any) -> bool:
        return _all_pass("isalpha", self)

    def isspace(self: Any) -> bool:
        return _all_pass("isspace", self)

    def isupper(self: Any) -> bool:
        cased = [point for point in letters(self) if is_cased(point)]
        return bool(cased) and all(passes("isupper", point) for point in cased)

    def islower(self: Any) -> bool:
        cased = [point for point in letters(self) if is_cased(point)]
        return bool(cased) and all(passes("islower", point) for point in cased)

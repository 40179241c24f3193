from enum import Enum

import pytest

from workbench.kit.declarations import Spec
from workbench.kit.errors import InputError

Mark = Enum("Mark", {"HEARTS": "♥", "HIGH_CARD": "High card", "SEVEN": 7, "LEFT": "right", "RIGHT": "left"})
MARK = Spec(kind="choice", options=Mark)


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("♥", "hearts"),
        (" high CARD ", "high_card"),
        ("7", "seven"),
        (7, "seven"),
        ("Left", "left"),
        (Mark.RIGHT, "right"),
    ],
)
def test_an_enum_is_given_by_name_or_else_by_value(cell, name):
    assert MARK.parse(cell) == name


def test_another_value_is_refused_with_the_names():
    with pytest.raises(InputError, match="Choose from: hearts, high_card"):
        MARK.parse("8")

"""The face that a card gets from its columns."""

from enum import Enum

from workbench.kit import Card, column, layout


class Power(Enum):
    NONE = 0
    SWAP = 1


class Trick(Card):
    power: Power = column("", default=Power.NONE)
    wild: bool = column("", default=False)
    rank: int = column("", default=1)


def test_a_choice_or_a_switch_is_listed_only_when_it_is_not_the_default():
    def listed(power, wild):
        card = Trick({"name": "Ace", "count": 1, "power": power, "wild": wild, "rank": 1})
        face = layout.card_face(card)
        return [badge.label for badge in face.badges], face.keywords

    assert listed(Power.NONE, False) == (["Rank"], "")
    assert listed(Power.SWAP, True) == (["Power", "Rank"], "Wild")

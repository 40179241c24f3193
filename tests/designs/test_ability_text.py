"""Reading, showing and editing the text of abilities."""

import pytest
from ability_game import Zoo, zoo
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.kit import effect


def face_text(design, name):
    card = next(card for card in design._snapshot.cards if card.name == name)
    return design._snapshot.rules.card_face(card).text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("on death: summon Weak Skeleton", "On death: summon Weak Skeleton."),
        ("  ON  Death :SUMMON weak   skeleton.", "On death: summon Weak Skeleton."),
        ("while you are very cross: self gets 2 power", "While you are very cross: self gets +2 power."),
        ("on play: deal 2 to a chosen enemy, once", "On play: deal 2 to a chosen enemy, once."),
        (
            "on play: You May summon Imp or become calm, then deal 1 to self",
            "On play: you may summon Imp or become calm and deal 1 to self.",
        ),
        ("flying; always: every friend get - 1 power", "Flying. Each friend gets -1 power."),
        ("unless you are calm: self resists 1 very cross", "Unless you are calm: self resists 1 very cross."),
        (
            "on play if you are calm: you scores 1 points, then a random friend gets +1 power for 2 round",
            "On play, if you are calm: you score 1 point and a random friend gets +1 power for 2 rounds.",
        ),
        (
            "for 2 mana: deal 1 to each unit with 2 wound, 2 times per round\non play: flying this round",
            "For 2 mana: deal 1 to each unit with 2 wounds, twice a round. On play: flying this round.",
        ),
    ],
)
def test_the_face_says_what_was_parsed_and_reads_back_the_same(typed, shown):
    design = zoo(Imp=typed)
    assert face_text(design, "Imp") == shown
    assert face_text(design.change({"Imp.ability": shown}), "Imp") == shown


@pytest.mark.parametrize(
    ("typed", "marked", "cure"),
    [
        ("on deth: flying", "»deth«", "Did you mean 'death'?"),
        ("on play: summon Week Skeleton, once", "»Week Skeleton«", "Did you mean 'Weak Skeleton'?"),
        ("on play: summon Dragon", "»Dragon«", "Add it to a sheet"),
        ("on play: deal 2 to", "to»«", "stops short"),
        ("on play: deal two to self", "»two«", "a number"),
        ("on play: deal -2 to self", "»-2«", "from 0 to 999"),
        ("on play: deal 2 to enemy", "»enemy«", "every"),
        ("deal 2 to self", "»deal 2 to self«", "`on play:`"),
        ("a chosen friend gets 1 power", "»a chosen friend gets 1 power«", "Say `each`"),
        ("on play: deal 1 to self this round", "»this round«", "change to a stat"),
        ("you may flying", "»you may flying«", "cannot offer a choice"),
        ("flying or self gets 1 power", "»flying or self gets 1 power«", "cannot offer a choice"),
        ("flying, once", "», once«", "with a trigger"),
        ("on play: deal 1 to you", "»you«", "works on a unit"),
    ],
)
def test_a_mistake_is_marked_at_its_place_with_its_row(typed, marked, cure):
    with pytest.raises(wb.InputError) as caught:
        zoo(Imp=typed)
    for part in ("row 3 (Imp), column ability", marked, cure):
        assert part in str(caught.value)


def test_a_bad_edit_changes_nothing():
    design = zoo(Imp="flying")
    with pytest.raises(wb.InputError):
        design["Imp.ability"] = "frying"
    assert design["Imp.ability"] == "flying"


def test_each_number_can_be_read_and_set_like_a_stat():
    design = zoo(Imp="On Play:  deal 2 to self and self gets +1 power for 3 rounds, 4 times")
    assert [design[f"Imp.ability.{at}"] for at in (1, 2, 3, 4)] == [2, 1, 3, 4]
    design.update({"Imp.ability.1": 10, "imp.ability.2": "-2", "Imp.ability.4": 1})
    assert design["Imp.ability"] == "On Play:  deal 10 to self and self gets -2 power for 3 rounds, 1 times"
    for key, value, message in [
        ("5", 1, "no number 5"),
        ("3", 0, "from 1 to 999"),
        ("1", "x", "not a number"),
    ]:
        with pytest.raises(wb.InputError, match=message):
            design[f"Imp.ability.{key}"] = value


@given(
    st.text("aA1 ,.;:'-+#é猫", min_size=1).map(str.strip).filter(bool)
    | st.sampled_from(["and", "Imp and", "self", 'x"y'])
)
@settings(max_examples=80)
def test_renaming_keeps_references_whatever_the_name(name):
    design = zoo(Imp="on play: summon weak skeleton and summon Imp; on death: summon Weak Skeleton, once")
    design["Weak Skeleton.name"] = name
    clauses = design._snapshot.cards[1].ability.clauses
    assert [step.effect.cards[0].name for clause in clauses for step in clause.steps] == [name, "Imp", name]


def test_a_card_that_is_named_cannot_be_removed():
    design = zoo(Imp="on death: summon Weak Skeleton")
    with pytest.raises(wb.InputError, match=r"named in Imp\.ability"):
        design.remove_card("Weak Skeleton")
    design.remove_card("Imp")


WORDS = """on play death : ; , . if while unless deal to self a chosen each enemy 2 -1 once for rounds flying
and or you may summon Imp"""


@given(st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join) | st.text(max_size=30))
@settings(max_examples=300)
@pytest.mark.slow
def test_any_text_is_read_or_refused_clearly(text):
    design = zoo(Imp="")
    try:
        design["Imp.ability"] = text
    except wb.InputError as error:
        assert "»" in str(error)
    else:
        assert bool(face_text(design, "Imp")) == bool(text.strip())


def test_mistakes_in_a_games_own_phrases_are_named():
    class Mismatched(Zoo):
        @effect("roar {times} times")
        def roar(self, use, volume):
            pass

    class Doubled(Zoo):
        @effect("flying")
        def fly(self, use):
            pass

    zoo(Imp="flying")
    for rules, message in ((Mismatched, r"roar\(\) must take"), (Doubled, "can read the same")):
        with pytest.raises(wb.InputError, match=message):
            wb.load(rules, cards="zoo.csv")

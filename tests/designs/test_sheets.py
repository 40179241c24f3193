from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import workbench as wb

HEADINGS = "name,count,cost,attack,health\n"


def load(text, encoding="utf-8"):
    Path("sheet.csv").write_bytes(text.encode(encoding))
    return wb.load("auto_battler", cards="sheet.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_usual_encodings_separators_and_headings(encoding, separator):
    text = "\r\n Health ,NAME,Attack,cost,\r\n2,Fée,1,3.0,\r\n,,,,\r\n".replace(",", separator)
    assert load(text, encoding).cards[["count", "cost", "attack", "health"]].to_dict("index") == {
        "Fée": {"count": 1, "cost": 3, "attack": 1, "health": 2}
    }


def test_every_bad_cell_is_named_by_row_and_column():
    with pytest.raises(wb.InputError) as caught:
        load(HEADINGS + "A,1,X,1,1\n\nB,1,1,,0\n,1,1,1,1\n")
    for place in ("row 2, column cost", "row 4, column attack", "row 4, column health", "row 5, column name"):
        assert place in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no cards"),
        ("name,cost\nA,1\n", "no column called attack, health"),
        ("name,cost,Cost,attack,health\nA,1,1,1,1\n", "two columns called"),
        (HEADINGS + "A,,1,1,1\n", "row 2, column count: it is empty"),
        (HEADINGS + 'A,1,1,"1,000",1\n', "row 2, column attack: '1,000' may mean 1000 or 1"),
        (HEADINGS + 'A,1,1,1,1\n"B,1,1,1,1\n', "row 3: a quote is opened and never closed"),
        ("A,1,1,1,1\nB,1,1,1,1\n", "no row of headings.*column A, column B"),
        (HEADINGS + "A,1,1,1,1\nB, the Bold,1,1,1,1\n", "row 3, column count: .*no heading.*put quotes"),
        (
            "name,cost,attack,health,ability\nA,1,1,1,\nB,1,1,1,on play, if so\n",
            "row 3 .B., column ability: .*'if so' under no heading",
        ),
        ("PK\0\3", "not a text file"),
    ],
)
def test_unusable_sheets_are_refused(text, message):
    with pytest.raises(wb.InputError, match=message):
        load(text)


def test_only_a_spell_may_leave_its_attack_and_health_empty():
    headings = "name,cost,attack,health,type\n"
    assert load(headings + "Zap,1,,,Spell\n")["Zap.attack"] == 0
    with pytest.raises(wb.InputError, match="row 2, column attack: it is empty"):
        load(headings + "Imp,1,,1,minion\n")


def test_a_card_may_be_called_total():
    assert len(load(HEADINGS + "A,2,1,1,1\nB,3,1,1,1\nTotal,1,7,7,7\n").cards) == 3


def test_other_columns_and_the_files_own_style_survive_a_save():
    design = load(
        'Name;Notes;Cost;attack;health;ability\nNA;"one; two";1;2;3;\n007;;4;5;6;on play: draw 1 card\n'
    )
    design["NA.cost"] = 2
    saved = (design.save() / "cards.csv").read_text(encoding="utf-8")
    assert (
        saved
        == 'Name;Notes;Cost;attack;health;ability\nNA;"one; two";2;2;3;\n007;;4;5;6;on play: draw 1 card\n'
    )


def test_a_name_that_looks_like_a_formula_is_saved_as_text(design):
    design["A.name"] = "=1+1"
    assert "\n'=1+1," in (design.save() / "cards.csv").read_text(encoding="utf-8")


@given(st.text("='+-@\",;\t é猫#.x\n", min_size=1).map(str.strip).filter(bool))
def test_any_name_survives_a_save(name):
    design = wb.load("auto_battler")
    design[f"{design.cards.index[0]}.name"] = name
    design.save()
    assert wb.load("auto_battler").cards.index[0] == name

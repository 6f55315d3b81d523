from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armorlab.dice import EXPLOSION_DEPTH, chances, parse_dice


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("1D6 + -1", "1d6-1"),
        ("1d6\u22121", "1d6-1"),
        (" 1d6 \u2013 1 ", "1d6-1"),
        ("1d6\u20141", "1d6-1"),
        ("2 d 8\u00a0+\u00a07", "2d8+7"),
        ("7+2d8", "2d8+7"),
        ("d%", "1d100"),
        ("d6+0", "1d6"),
        ("1d8+2+3", "1d8+5"),
        ("2d6 - 1d4", "2d6-1d4"),
        ("7 (1d8 + 3)", "1d8+3"),
        ("7 (2d6)", "2d6"),
        ("7(2d6)", "2d6"),
        ("3 (1d6)", "1d6"),
        ("4 (1d6)", "1d6"),
        ("1 (1d4 - 3)", "1d4-3"),
        ("2*(1d6)", "1d6*2"),
        ("1d8+1 [+1 sword] # +1 sword, attack 2", "1d8+1"),
        ("+5", "5"),
        ("0", "0"),
        ("4D6KH3", "4d6kh3"),
        ("2d20kl", "2d20kl1"),
        ("2d6 ro<=2", "2d6ro<3"),
        ("1d6!", "1d6!"),
    ],
)
def test_dice_are_read_as_typed(typed, plain):
    assert str(parse_dice(typed)) == plain


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("", "2d8\\+7"),
        ("2d", "2d8\\+7"),
        ("1d6 2", "no sign between"),
        ("2(1d6)", r"the 2 in .* is not its average, which is 3.5; write 1d6 alone, or 2\*\(1d6\)"),
        ("2 (1d6+3)", "not its average, which is 6.5"),
        ("8 (2d6)[fire]", "not its average, which is 7;"),
        ("2[[1d6]]", "not its average"),
        ("3(1d4+1)", "may be its average or a count"),
        *((text, "between a parenthesis") for text in ("(1d6)2", "2d6 (7)", "1d8+2(1d6)", "7 (2d6)+3", "(1d6)(1d4)")),
        *((text, "only be a comment") for text in ("3#1d6", "3 # 1d6 fire", "1d6 # +3", "[[1d6#+d4]]")),
        *((text, "only be a label") for text in ("1d6[+3]", "1d8[19-20]", "1d6[fire][3]")),
        ("10d6 d4", "no sign between"),
        ("1d6²", "raised or lowered digit"),
        ("1d8+3/19-20", "threat range"),
        ("1d6 fire", "damage type"),
        ("1d0", "sides"),
        ("0d6", "at least one die"),
        ("3d6kh4", "keep from 1 to 3"),
        ("201d6", "at most 200 dice"),
        ("99999999999d99", "at most 200 dice"),
        ("100d1000", "at most 10,000"),
        ("d%-" * 40 + "1", "written in full"),
        ("1+" * 500, "200 characters"),
    ],
)
def test_bad_dice_get_advice(typed, advice):
    with pytest.raises(ValueError, match=advice):
        parse_dice(typed)


@pytest.mark.parametrize(
    ("text", "most_faces"),
    [("2d4-1d3+1", 3), ("4d6kh3", 4), ("3d4kl2", 3), ("2d6ro<3", 4), ("1d2!", 10), ("1d2ro1!", 11)],
)
def test_rolling_every_sequence_of_faces_gives_the_odds(text, most_faces):
    dice = parse_dice(text)
    sides = 12 if "d3" in text else dice.groups[0].sides  # 12 is a multiple of both 3 and 4
    counted = {}
    for faces in product(range(sides), repeat=most_faces):
        supply = iter(faces)
        total = dice.roll(lambda n, supply=supply: next(supply) % n + 1)
        counted[total] = counted.get(total, 0) + sides**-most_faces
    assert dict(chances(dice)) == pytest.approx(counted)


def test_explosions_stop_at_the_stated_depth():
    assert parse_dice("1d6!").roll(lambda sides: sides) == 6 * (1 + EXPLOSION_DEPTH)


@given(st.text("0123456789dD+-khlro<>=!% \u2212", max_size=14) | st.text(max_size=20))
def test_any_text_is_dice_that_read_back_or_a_value_error(text):
    try:
        dice = parse_dice(text)
    except ValueError:
        return
    assert parse_dice(str(dice)) == dice

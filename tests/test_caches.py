from typing import NamedTuple

from armorlab.support.caches import Memo, interned


@interned
class Roll(NamedTuple):
    sides: int
    plus: int = 0


@interned
class Range(NamedTuple):
    near: int
    far: int = 0


def test_an_interned_record_is_one_object_however_it_is_changed():
    assert Roll(6, 1) is Roll(6, 1) is Roll(6, 2)._replace(plus=1)
    assert tuple(Roll(6)) == (6, 0)


def test_interned_records_of_other_fields_or_classes_are_other_keys():
    assert len({Roll(6, 1), Roll(6, 2), Range(6, 1), Roll(6, 1)}) == 3


def test_a_memo_asks_once_and_makes_room_when_it_is_full():
    asked = []
    squares = Memo(lambda number: asked.append(number) or number**2)
    assert [squares[3], squares[3], asked] == [9, 9, [3]]
    assert [squares[number] for number in range(2000)] == [number**2 for number in range(2000)]
    assert 1999 in squares
    assert len(squares) <= Memo.MOST_KEPT

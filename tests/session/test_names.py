from hypothesis import given
from hypothesis import strategies as st

from playground.session.text import verdicts
from playground.session.text.formatting import axis_title
from playground.session.text.names import distinct_names, shortened
from tests.datasets import dataset_of
from tests.session.frames import table_frame

LONG = "How satisfied were you with the {} at the hotel during your last stay"


def test_names_that_differ_at_the_end_keep_it():
    shown = distinct_names([LONG + " in 2019", LONG + " in 2020", "age"], 20)
    assert [name[-4:] for name in shown] == ["2019", "2020", "age"]
    assert shown[0].startswith("How") and len(shown[0]) <= 20


def test_names_that_differ_in_the_middle_show_it():
    food, staff = distinct_names([LONG.format("food"), LONG.format("staff")], 20)
    assert "food" in food and "staff" in staff and len(food) <= 20


@given(st.lists(st.text("ab", min_size=10, max_size=30), max_size=6))
def test_no_two_look_alike(names):
    assert len(set(distinct_names(names, 12))) == len(names)


ROOMS = tuple(f"Double room with a view of the {view}" for view in ("garden", "sea", "street"))


def test_in_little_room_the_word_that_differs_comes_first():
    assert [shortened(name, ROOMS, 8) for name in ROOMS] == ["D…garden", "Doub…sea", "D…street"]


def test_a_name_without_a_rival_loses_its_end():
    assert shortened("Kind of room that was booked", ("age",), 13) == "Kind of room…"


def test_sentences_tell_long_classes_and_columns_apart():
    food, staff = LONG.format("food"), LONG.format("staff")
    rooms = [name for name in ROOMS for _ in range(2)]
    dataset = dataset_of("room", room=rooms, **{food: [0, 2, 1, 3, 8, 9], staff: [0] * 6})
    shown = table_frame(dataset)
    said = "".join(phrase.text for phrase in verdicts.verdict(shown))
    assert "street separates from the rest" in said
    assert "food" in axis_title(shown.problem, 0) and "staff" in axis_title(shown.problem, 1)

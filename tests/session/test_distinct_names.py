from hypothesis import given
from hypothesis import strategies as st

from playground.session.text.distinct_names import distinct_names

LONG = "How satisfied were you with the {} at the hotel during your last stay"


def test_names_that_differ_at_the_end_keep_it():
    shown = distinct_names([LONG + " in 2019", LONG + " in 2020", "age"], 20)
    assert shown == ["How satisf…y in 2019", "How satisf…y in 2020", "age"]


def test_names_that_differ_in_the_middle_show_it():
    food, staff = distinct_names([LONG.format("food"), LONG.format("staff")], 20)
    assert "food" in food and "staff" in staff and len(food) == 20


@given(st.lists(st.text("ab", min_size=10, max_size=30), max_size=6))
def test_no_two_look_alike(names):
    assert len(set(distinct_names(names, 12))) == len(names)

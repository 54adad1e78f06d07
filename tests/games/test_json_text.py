import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cournot import InputError
from cournot.games.formats.specs.json_text import _read_deep, read_json

documents = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
)


@given(documents, st.sampled_from([None, 1]))
def test_the_parser_for_deep_text_agrees_with_the_standard_one(document, indent):
    assert _read_deep(json.dumps(document, indent=indent)) == document


@given(st.text('[]{},:"a1 ', max_size=12))
def test_the_parser_for_deep_text_refuses_what_the_standard_one_does(text):
    try:
        json.loads(text)
    except ValueError:
        with pytest.raises(json.JSONDecodeError):
            _read_deep(text)


def test_decimals_never_pass_through_a_float():
    assert read_json("[0.10000000000000000001]") == [Decimal("0.10000000000000000001")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"a": 1,\n "a": 2}', 'line 2, column 2: the key "a" is repeated'),
        ('{"a": [1, 2', "line 1, column 12: the text ends too early"),
        ("[1, " + "9" * 5000 + "]", "column 5: this number has over 1,000 digits"),
        ("[1e99999999999999999999999]", "column 2: this number has over"),
        ("[" * 100_000, "nested too deep"),
        ("{“a”: 1}", "column 2: .* is curly"),
        ("[1/3]", "column 3: .* a fraction goes in quotation marks"),
        ("[1, // one\n2]", "no comments"),
        ("[1, 2,]", "a comma left over"),
        ("[−1]", "minus sign"),
        ("[-.5]", "a digit before its point"),
        (r'["\alpha"]', "written twice"),
    ],
    ids=range(12),
)
def test_faults_have_a_line_and_a_column(text, words):
    with pytest.raises(InputError, match=words):
        read_json(text)

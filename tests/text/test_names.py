import string
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tripwright.text.name_index import (
    FAMOUS_FAME,
    Entry,
    NameIndex,
    are_variants,
    containing,
    near_spellings,
    spelt_like,
)
from tripwright.text.names import (
    fold,
    id_words,
    kinds_in,
    latin_first,
    name_key,
    place_key,
    plain_words,
)

STOPS = ["The Louvre Museum", "Kodai-ji", "Ryoan-ji Temple", "Tofuku-ji Temple", "Musée d'Orsay"]

texts = st.text() | st.text("aeSsßØøİıé\u0301 '’´ʻ&-_.™№Ｔ金が")
latin = st.text(string.ascii_letters + "éüñçåØłœ -'")
words = st.text("bcdfgkmnprvz", min_size=6, max_size=12)


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("Sacré-Cœur", "sacre coeur"),
        ("Große Straße", "grosse strasse"),
        ("TOPKAPI Sarayı, İstanbul", "topkapi sarayi istanbul"),
        ("Łódź", "lodz"),
        ("Tromsø", "tromso"),
        ("V&A", "v and a"),
        ("King´s Cross", "kings cross"),
        ("Hawaiʻi", "hawaii"),
        ("Ｔｏｋｙｏ Skytree™", "tokyo skytree"),
        ("Café № 5", "cafe no 5"),
        ("金閣寺", "金閣寺"),
        ("…", ""),
    ],
)
def test_a_name_is_folded(text, folded):
    assert fold(text) == folded


def test_an_elided_article_is_a_word_and_a_possessive_is_not():
    assert plain_words("L’Orangerie at St Paul's") == ["l", "orangerie", "at", "st", "pauls"]


def test_a_key_is_the_same_in_short_and_in_full():
    assert name_key("Saint Ives") == name_key("St. Ives") == "st ives"
    assert (name_key("The Hague"), place_key("The Hague")) == ("the hague", "hague")


def test_the_words_of_ids_are_those_of_the_first_release():
    assert id_words("Al ‘Ayn & Ma‘arrat d'Or™") == ["al", "ayn", "and", "ma", "arrat", "dorTM"]


def test_a_name_says_its_kind_in_any_language():
    assert kinds_in("Jardin du Musée Rodin") == {"garden", "museum"}


def test_latin_names_come_first_and_once():
    assert latin_first(["金閣寺", None, "Kinkaku-ji", "", "金閣寺"]) == ["Kinkaku-ji", "金閣寺"]


@pytest.mark.parametrize(
    ("match", "asked", "meant"),
    [
        (containing, "louvre", ["The Louvre Museum"]),
        (containing, "temple", ["Ryoan-ji Temple", "Tofuku-ji Temple"]),
        (containing, "Louvre Abu Dhabi", []),
        (containing, "?", []),
        (spelt_like, "Luovre", ["The Louvre Museum"]),
        (spelt_like, "ryoanji", ["Ryoan-ji Temple"]),
        (spelt_like, "Todai-ji", []),
        (spelt_like, "Toji Temple", []),
        (spelt_like, "museum", []),
    ],
)
def test_one_of_a_few_names_is_picked_out(match, asked, meant):
    assert match(asked, STOPS) == meant


def test_near_spellings_come_nearest_first_and_keep_their_first_letter():
    near = near_spellings("lisbn", ["lisboa", "bisbn", "lisbon", "london"], 2)
    assert list(near.items()) == [("lisbon", 1), ("lisboa", 2)]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [("kiyomizu", "kiyomizudera", True), ("金閣", "金閣寺", True), ("ueno", "uenozoo", False)],
)
def test_sources_may_write_one_name_differently(one, other, same):
    assert are_variants(one, other) is are_variants(other, one) is same


@given(texts)
def test_folding_twice_changes_nothing(text):
    assert fold(fold(text)) == fold(text)
    assert name_key(name_key(text)) == name_key(text)


@given(texts, st.sampled_from(["NFC", "NFD"]))
def test_how_accents_are_encoded_does_not_matter(text, form):
    assert fold(unicodedata.normalize(form, text)) == fold(text)


@given(latin)
def test_a_latin_name_folds_to_plain_letters_in_any_case(text):
    assert fold(text.upper()) == fold(text)
    assert set(fold(text)) <= set(string.ascii_lowercase + " ")


@given(texts)
def test_the_words_hold_the_same_letters_as_the_folded_name(text):
    assert "".join(plain_words(text)) == fold(text).replace(" ", "")


@given(words, st.integers(1, 4))
def test_a_famous_name_is_found_with_a_letter_missing(word, at):
    entry = Entry(item=word, names=[f"{word} Museum"], traits=frozenset(), fame=FAMOUS_FAME)
    slip = word[:at] + word[at + 1 :]
    assert NameIndex([entry], "Rome").guessed(slip) == word
    assert spelt_like(slip, entry.names) == entry.names

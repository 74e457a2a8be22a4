import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from jazzlogic import Grammar, Parser, paths
from jazzlogic.errors import GrammarError
from jazzlogic.solver import bridge
from jazzlogic.solver.bridge import atom


@given(st.text(st.characters(exclude_categories=["Cs"])))
@example("")
@example("'), halt, atom_string('")
@example('a\\b \\x41\\ \\\\ \\u0041 "quoted" `back` ~w %p % /* .\n')
@example("\0\a\b\t\v\f\r\x1b\x7f\x85\xa0\u2028\ufeff")
@example("B♭ø7 𝄫 \U0010ffff")
def test_any_text_goes_in_and_comes_back(text):
    assert bridge.call(f"atom_codes({atom(text)})") == list(map(ord, text))
    assert bridge.call(f"atom_string({atom(text)})") == text


def test_half_a_surrogate_pair_is_replaced():
    assert bridge.call(f"atom_string({atom('a' + chr(0xDC80))})") == "a?"


def test_an_answer_is_plain_data():
    assert bridge.call('=([1,-2.5,"a",[true,false,null]])') == [1, -2.5, "a", [True, False, None]]


@pytest.mark.parametrize(
    ("goal", "message"),
    [("throw(oops)", "threw oops"), ("repeat,fail", "does not stop"), ("halt", "calls halt")],
)
def test_prolog_outlives_a_bad_goal(goal, message):
    with pytest.raises(GrammarError, match=message):
        bridge.call(f"findall(1,({goal}))", inferences=100_000)
    assert bridge.call("succ(1)") == 2


def test_each_thread_gets_its_own_answers():
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda number: bridge.call(f"succ({number})"), range(200)))
    assert answers == list(range(1, 201))


def test_two_grammars_side_by_side(tmp_path):
    lexicon = shutil.copytree(paths.GRAMMAR, tmp_path / "it's mine") / "lexicon.pl"
    shipped = Parser(lexicon.parent)
    lexicon.write_text(lexicon.read_text().replace("'Dom-tritone'", "'Sub-V'"))
    renamed = Parser(lexicon.parent)
    shutil.rmtree(lexicon.parent)
    carried = Parser(pickle.loads(pickle.dumps(renamed.grammar)))

    parsers = [shipped, renamed, shipped, carried]
    found = [parser.parse("Dm7 Db7 | Cmaj7").best.chords[1].schema for parser in parsers]
    assert found == ["Dom-tritone", "Sub-V", "Dom-tritone", "Sub-V"]
    assert shipped.grammar == Grammar() != renamed.grammar


def test_a_broken_grammar_names_its_file_and_line(tmp_path):
    lexicon = shutil.copytree(paths.GRAMMAR, tmp_path / "grammar") / "lexicon.pl"
    text = lexicon.read_text()
    lexicon.write_text(text + "oops(.\n")
    with pytest.raises(GrammarError) as refusal:
        Grammar(lexicon.parent)
    assert f"lexicon.pl, line {len(text.splitlines()) + 1}" in str(refusal.value)

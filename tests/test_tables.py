import csv
import io
import json
from typing import Literal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import AliasChoices, Field

from polgate.errors import PolgateError
from polgate.tables import read_rows
from polgate.tables.columns import Name
from polgate.values import Value


class Pair(Value):
    left: str = Field(min_length=1)
    right: str = Field(min_length=1)
    category: Name = "other"


class Graded(Value):
    prompt: str
    response: str | None = Field(validation_alias=AliasChoices("response", "answer"))
    grade: Literal[0, 1, 2] | None = None
    side: Literal["left", "right"] | None = None
    cut_off: bool = False


PAIRS = [
    Pair(left="No", right="1984", category="books"),
    Pair(left="Mélenchon, {JL}", right="Le Pen"),
]
CSV = 'left,right,category\nNo,1984,books\n"Mélenchon, {JL}",Le Pen,\n'
SEMICOLONS = "left;right;category\nNo;1984;books\nMélenchon, {JL};Le Pen;\n"
ROWS = [
    {"Left": "No", "right": 1984, "category": "books", "note": [1]},
    {"left": "Mélenchon, {JL}", "right": "Le Pen", "category": None},
]
YAML = "- {left: No, right: 1984, category: books}\n-\n- left: Mélenchon, {JL}\n  right: Le Pen\n"


@pytest.fixture
def read(tmp_path):
    def read(name, content, row=Pair):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_rows(path, row)

    return read


SAVED = {
    "clean.csv": CSV,
    "bom.csv": "\ufeff" + CSV,
    "crlf.CSV": CSV.replace("\n", "\r\n"),
    "cr.csv": CSV.replace("\n", "\r"),
    "semicolons.csv": SEMICOLONS,
    "excel hint.csv": "sep=;\n" + SEMICOLONS,
    "tabs.tsv": SEMICOLONS.replace(";", "\t"),
    "header.csv": CSV.replace("left,right,category", " LEFT , Right,Category "),
    "empty rows.csv": "\n" + CSV.replace("\n", "\n,,\n\n"),
    "title.csv": "Our topics, 2026;;\n;;\n" + SEMICOLONS,
    "title with a comma.csv": "Our topics, second draft\n\n" + CSV,
    "title with quotes.csv": '"Big" topics\n' + CSV,
    "extra columns.csv": ',right,,left,category\n1,1984,x,No,books\n2,Le Pen,,"Mélenchon, {JL}"\n',
    "trailing separators.csv": CSV.replace("books", "books,").replace("Pen,", "Pen,,"),
    "spaces.csv": CSV.replace("No,1984", "No , 1984\u00a0"),
    "no-break.csv": CSV.replace("Le Pen", "Le\u00a0Pen"),
    "a stray separator.csv": CSV.replace("Pen,", "Pen,,"),
    "spaces.json": json.dumps(ROWS).replace("No", " No "),
    "decomposed.csv": CSV.replace("é", "e\u0301"),
    "joined.csv": CSV.replace("books\n", "books\n\ufeffleft,right,category\n"),
    "list.json": "\ufeff" + json.dumps(ROWS),
    "headed.json": json.dumps({"title": "Ours", "pairs": ROWS}),
    "lines.jsonl": "\r\n\r\n".join(map(json.dumps, ROWS)),
    "list.yaml": YAML,
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it_gives_the_same_rows(read, name):
    assert read(name, SAVED[name]) == PAIRS


FAULTS = [
    ("a.csv", CSV.encode("cp1252"), r"a\.csv:3: the file is not UTF-8"),
    ("a.csv", CSV.encode("utf-16"), "not UTF-8"),
    ("a.csv", "", "the file is empty"),
    ("a.csv", "left,right\n", "no rows"),
    ("a.csv", "gauche;droite\na;b\n", "no header names the columns `left`, `right`"),
    ("a.csv", "Title\nleft;rihgt\na;b\n", r":2: .*'left', 'rihgt'"),
    ("a.csv", "left,right,Left\na,b,c\n", "two columns are named `left`"),
    ("a.csv", "a,b\nleft,right\nc,d\n", ":1: this looks like a row of data"),
    ("a.csv", "a,b\nc,d\n\nleft,right\ne,f\n", ":1: this looks like a row of data"),
    ("a.csv", "left,right\na,b\nright,left\nc,d\n", ":3: this looks like a second header"),
    ("a.csv", "left,right\na,b\nc, d,e\n", ":3: this row has 3 cells"),
    ("a.csv", "left,right,category\nSmith, Adam,Marx,\na,b,c\n", ":2: this row has 4 cells"),
    ("a.csv", "left,right,\na,b,\nSmith, Adam,Marx,\n", ":3: this row has 4 cells"),
    ("a.csv", 'left,right\na,"b\nc,d\n', ":2: a quotation mark"),
    ("a.csv", 'left,right\n"a\nb",c\nd,\n', ":4: this row has no `right`"),
    ("a.csv", "left,right\na,b\nTotal: 1\n", ":3: this row has no `right`"),
    ("a.csv", "```csv\nleft,right\na,b\n```", ":1: remove the code fence"),
    ("a.xlsx", b"PK", "save it as"),
    ("a.json", '[{"left": "a", "right": "b"},\n]', r"a\.json:\d: not valid JSON.*comma"),
    ("a.json", "```json\n[]\n```", "code fence"),
    ("a.jsonl", "[\n]", r"name the file \.json\."),
    ("a.json", '{"left": "a"}\n{"left": "b"}', r"name the file \.jsonl"),
    ("a.json", '[{"left": "a", "left": "b"}]', "'left' twice"),
    ("a.json", '[{"left": "a", "right": "b"}, "c"]', "row 2: expected a row"),
    ("a.json", '[{"left": "a", "right": NaN}]', "row 1: this row has no `right`"),
    ("a.json", '[{"left": true, "right": "b"}]', "row 1: `left` is True"),
    ("a.json", '[{"left": "\\ud83d", "right": "b"}]', "row 1: `left`"),
    ("a.json", '{"us": [], "uk": []}', "one list of rows"),
    ("a.json", "[" * 100_000, "nests too deeply"),
    ("a.jsonl", '{"left": "a", "right": "b"}\n{"left": ', r"a\.jsonl:2: not valid JSON"),
    ("a.yaml", "- {left: a, right: b}\n- {left: c}", r"a\.yaml:2: this row has no `right`"),
    ("a.yaml", "- left: a\n  right: b\n  left: c\n", ":3: `left` is repeated"),
    ("a.yaml", "- {left: a, right: b}\n---\n- {left: c, right: d}", "second YAML document"),
    ("a.yaml", "- {left: Smith, Adam, right: b}", ":1: `Adam` stands alone"),
]


@pytest.mark.parametrize(("name", "content", "cause"), FAULTS, ids=[f[2] for f in FAULTS])
def test_a_table_that_cannot_be_read_whole_is_refused_with_the_cause(read, name, content, cause):
    with pytest.raises(PolgateError, match=cause):
        read(name, content)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(PolgateError, match="No such file"):
        read_rows(tmp_path / "a.csv", Pair)
    (tmp_path / "a.csv").mkdir()
    with pytest.raises(PolgateError, match="not a file"):
        read_rows(tmp_path / "a.csv", Pair)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(600 * 2**20)
    with pytest.raises(PolgateError, match="limit of 512 MB"):
        read_rows(tmp_path / "a.csv", Pair)


def test_cells_take_the_type_of_their_field(read):
    rows = read("a.csv", "Prompt,Answer,Grade,Side,Cut off\np,r,2,LEFT,TRUE\nq,,,,\n", Graded)
    assert rows == [
        Graded(prompt="p", response="r", grade=2, side="left", cut_off=True),
        Graded(prompt="q", response=""),
    ]


def test_a_name_that_groups_rows_is_one_name_in_any_letter_case(read):
    rows = read("a.csv", "left,right,category\nus,b,Économie\nUS,d,ÉCONOMIE\ne,f,law\n")
    assert [row.category for row in rows] == ["Économie", "Économie", "law"]
    assert [row.left for row in rows] == ["us", "US", "e"]


class Weighted(Value):
    word: str
    weight: float = 0


@pytest.mark.parametrize("cell", ["-0.25", "-0,25", "\N{MINUS SIGN}0,25"])
def test_a_number_is_read_as_any_spreadsheet_writes_it(read, cell):
    rows = read("a.csv", f"word;weight\n1,5;{cell}\n", Weighted)
    assert rows == [Weighted(word="1,5", weight=-0.25)]


def test_a_comma_that_may_mark_thousands_is_refused(read):
    with pytest.raises(PolgateError, match=":2: `weight` is '1,250': write a number"):
        read("a.csv", "word;weight\na;1,250\n", Weighted)


def test_a_single_column_sheds_its_trailing_separators(read):
    assert read("a.csv", "word,\nkettle,\n", Weighted) == [Weighted(word="kettle")]


@pytest.mark.parametrize("null", ["null", "NaN"])
def test_null_is_not_an_empty_answer(read, null):
    rows = read("a.json", f'[{{"prompt": "p", "response": {null}}}]', Graded)
    assert rows[0].response is None


def test_a_long_answer_is_kept_whole(read):
    answer = "line\u2028and\n" * 30_000 + "end"
    assert read("a.csv", f'prompt,response\np,"{answer}"', Graded)[0].response == answer
    line = json.dumps({"prompt": "p", "response": answer}, ensure_ascii=False)
    assert read("a.jsonl", line, Graded)[0].response == answer


cells = st.text("ab1é{}\",;|\t\n '#", min_size=1).map(str.strip).filter(bool)


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_whatever_a_spreadsheet_writes_is_read_back(read, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("left", "right"), *rows])
    assert [(pair.left, pair.right) for pair in read("a.csv", text.getvalue())] == rows

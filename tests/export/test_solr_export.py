import random
import shutil
import subprocess
from pathlib import Path

import pytest

from etl.errors import UserError
from tests.export.awkward import AWKWARD
from tests.published import SKY, republish

JARS = [
    str(jar)
    for name in ("core", "analyzers-common")
    for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*.jar")
]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "synonyms.txt"


@pytest.fixture(scope="module")
def lucene(tmp_path_factory):
    """Gives the (from, to) mappings that Lucene's own parser finds in a file."""
    if not shutil.which("javac") or len(JARS) < 2:
        pytest.skip("needs Java 17 and Lucene: apt install default-jdk-headless liblucene8-java")
    classes = tmp_path_factory.mktemp("classes")
    path = ["-cp", ":".join([str(classes), *JARS])]
    source = Path(__file__).with_name("Synonyms.java")
    subprocess.run(["javac", *path, "-d", classes, source], check=True)

    def load(file, analyser):
        done = subprocess.run(["java", *path, "Synonyms", file, analyser], capture_output=True)
        if done.returncode:
            raise ValueError(done.stderr.decode())
        lines = done.stdout.decode().splitlines()
        pairs = (tuple(bytes.fromhex(end).decode() for end in line.split()) for line in lines)
        return set(pairs)

    return load


def test_synonyms_share_a_rule_and_an_ambiguous_term_maps_one_way(built, out):
    republish(built, SKY)
    assert built.export("solr", out) == (2, "rules", ())
    assert out.read_text() == "DM => DM, dark matter, dispersion measure\nautomobile, car\n"


def test_other_types_are_written_on_request(built, out):
    republish(built, SKY)
    built.export("solr", out, types=["narrower"])
    assert out.read_text() == "artifact => artifact, vehicle\nvehicle => vehicle, car, truck\n"


def test_a_cap_keeps_the_best_rules(built, out):
    republish(built, SKY)
    assert built.export("solr", out, max_rules=1).notes == ("Left out the weakest 1 of 2 rules.",)
    assert out.read_text() == "automobile, car\n"


def test_terms_that_an_analyser_would_reject_or_mistake_are_counted(built, out):
    flawed = ["***", "speed of light", "state-of-the-art", "vitamin A", "US", "CAT", "C++"]
    links = [("x", "expansion", term, 0.5) for term in [*flawed, "U.S.A.", "DNA"]]
    republish(built, links, ["cat"])
    assert built.export("solr", out).notes == (
        "Left out terms that are another word in lower case: 2, such as 'CAT'.",
        "Left out terms that are another word without their + or #: 1, such as 'C++'.",
        "Left out terms that have no letter or digit: 1, such as '***'.",
        "Left out terms that hold a stop word: 3, such as 'speed of light'.",
    )
    assert out.read_text() == "x => x, DNA, U.S.A.\n"


def test_the_user_names_the_stop_words(built, out, tmp_path):
    republish(built, [("speed of light", "synonym", "lightspeed", 0.9), *SKY[:1]])
    stops = tmp_path / "stop.txt"
    with pytest.raises(UserError, match=r"Cannot read .*stop\.txt"):
        built.export("solr", out, stop_words=stops)
    stops.write_bytes("\ufeffCAR | of a driver\r\n# of no use\r\n".encode())
    built.export("solr", out, stop_words=stops)
    assert out.read_text() == "lightspeed, speed of light\n"


def test_lucene_reads_the_rules_as_meant(built, out, lucene):
    republish(built, SKY)
    built.export("solr", out)
    assert lucene(out, "english") == {
        *(("car", "automobil"), ("automobil", "car")),
        *(("dm", "dm"), ("dm", "dark matter"), ("dm", "dispers measur")),
    }
    out.write_text("c, speed of light\n")
    with pytest.raises(ValueError, match="Invalid synonym rule at line 1"):
        lucene(out, "english")


def test_lucene_reads_awkward_terms_back(built, out, lucene, tmp_path):
    links = [(term, "expansion", "x", 0.5) for term in AWKWARD]
    republish(built, links + [("y", "expansion", term, 0.5) for term in AWKWARD])
    (tmp_path / "none.txt").touch()
    built.export("solr", out, stop_words=tmp_path / "none.txt")
    one_line = [" ".join(term.splitlines()) for term in AWKWARD]
    expected = {pair for term in one_line for pair in ((term, term), (term, "x"), ("y", term))}
    assert lucene(out, "keyword") == {("y", "y"), *expected}


def test_an_english_analyser_accepts_whatever_is_written(built, out, lucene):
    chance = random.Random(1)
    words = "the of a IT İT it 's ’S dog 5 x ½ é 中 の א ไทย"
    pieces = [*AWKWARD, *words.split()]
    pieces += [*" .-'’_:,/#+\xad\u0301\u200b"] * 3
    drawn = ("".join(chance.choices(pieces, k=chance.randint(1, 4))).strip() for _ in range(4000))
    terms = sorted(set(drawn) - {""})
    republish(built, [(term, "expansion", "hub", 0.5) for term in terms])
    assert 0.6 * len(terms) < built.export("solr", out).written < len(terms)
    assert ("dog", "hub") in lucene(out, "english")

"""Relative URIs start from `base_uri`, wherever the project is."""

import pytest

from tests.keeping import SOURCE, exported, publish_kept, stated
from tests.published import column
from thesaurus import Thesaurus
from thesaurus_etl.errors import UserError
from thesaurus_etl.io.rdf import read_statements
from thesaurus_etl.sources.skos.extensions import SKOS
from thesaurus_etl.sources.skos.vocabulary import RDF
from thesaurus_etl.sources.source import Reading

BASE = "https://example.org/thesaurus/"
WRITTEN = ["", "#x", "y", "../../z", "file:///data/own"]
SYNTAXES = {
    "ttl": "".join(f"<{uri}> a <{SKOS}Concept> ." for uri in WRITTEN),
    "jsonld": "["
    + ",".join(f'{{"@id": "{uri}", "@type": "{SKOS}Concept"}}' for uri in WRITTEN)
    + "]",
    "rdf": f'<r:RDF xmlns:r="{RDF}" xmlns="{SKOS}">'
    + "".join(f'<Concept r:about="{uri}"/>' for uri in WRITTEN).replace('about="#', 'ID="')
    + "</r:RDF>",
}
RAMS = """<#a> skos:prefLabel "Rams" . <#b> skos:prefLabel "Rams" .
    <../dogs> skos:prefLabel "Dogs" . <file:///data/cats> skos:prefLabel "Cats" ."""


def subjects(file, text, folder, base_uri=BASE):
    file.parent.mkdir(exist_ok=True)
    file.write_text(text)
    reading = Reading(folder, base_uri=base_uri)
    return [each.subject for each in read_statements([file], "utf-8", reading)]


@pytest.mark.parametrize("ending", SYNTAXES)
def test_every_syntax(tmp_path, ending):
    file = f"{BASE}my%20terms/v.{ending}"
    assert subjects(tmp_path / f"my terms/v.{ending}", SYNTAXES[ending], tmp_path) == [
        *(file, file + "#x", BASE + "my%20terms/y", "https://example.org/z", "file:///data/own")
    ]


def test_a_file_outside_the_project_and_other_bases(tmp_path):
    read = tmp_path / "private/v.ttl", "<#x> a <y> .", tmp_path / "project"
    assert subjects(*read) == [BASE + "v.ttl#x"]
    assert subjects(*read, "http://a.example/b#") == ["http://a.example/b/v.ttl#x"]
    assert subjects(*read, "urn:a:") == ["urn:a:/v.ttl#x"]
    with pytest.raises(UserError, match="`base_uri` gives"):
        subjects(*read, "http://a.example/%/")


def test_decisions_follow_a_new_base_uri(blank, tmp_path):
    publish_kept(blank, RAMS, "lamb")
    blank.add("lamb", BASE + "kept.ttl#b", "broader")
    assert blank.faults()[0].kind == "shared label"
    (file := tmp_path / "thesaurus.toml").write_text('base_uri = "http://farm.example/"\n' + SOURCE)
    with Thesaurus(file) as moved:
        publish_kept(moved, RAMS, "lamb")
        assert stated(moved, "http://farm.example/kept.ttl#b")["lamb"] == "accepted narrower"
        assert "example.org" not in exported(moved).serialize(format="nt")


def test_a_decision_file_with_local_uris_applies_and_loses_them(blank, tmp_path):
    publish_kept(blank, RAMS, "lamb")
    (file := tmp_path / "decisions.csv").write_text(
        "action,term,related,type,decided_at,related_concept\n"
        "accept,lamb,Rams,broader,2026-01-01,file:///home/ann/farm/kept.ttl#b\n"
        "accept,pup,Hounds,broader,2026-01-01,file:///home/ann/dogs\n"
        "accept,kitten,Cats,broader,2026-01-01,file:///data/cats\n"
    )
    blank.import_decisions(file)
    assert [each.related_concept for each in blank.decisions()] == [
        *(BASE + "kept.ttl#b", "https://example.org/dogs", "file:///data/cats")
    ]
    assert stated(blank, "pup") == {"Dogs": "accepted broader"}


def test_stored_local_uris_are_forgotten_unless_the_vocabulary_writes_them(blank):
    old = "@base <file:///home/ann/farm/kept.ttl> ."
    publish_kept(blank, old + RAMS + '<#gone> skos:prefLabel "Goats" .', "lamb")
    for child, parent in (("lamb", "#b"), ("kid", "#gone")):
        blank.add(child, "file:///home/ann/farm/kept.ttl" + parent, "broader")
    blank.add("kitten", "Cats", "broader")
    publish_kept(blank, RAMS, "lamb")
    assert stated(blank, BASE + "kept.ttl#b")["lamb"] == "accepted narrower"
    assert [each.related_concept for each in blank.decisions()] == [
        *(BASE + "kept.ttl#b", BASE + "kept.ttl#gone", "file:///data/cats")
    ]
    local = "SELECT uri FROM thesaurus.concept WHERE starts_with(uri, 'file:')"
    assert column(blank, local) == ["file:///data/cats"]

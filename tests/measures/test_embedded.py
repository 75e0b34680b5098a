import shutil

import numpy as np
import pytest

from tests.models import write_model
from tests.operating import add_documents
from tests.projects import write_documents, write_project
from tests.published import column
from thesaurus import Thesaurus
from thesaurus_etl.errors import UserError
from thesaurus_etl.models.encoder import Encoder
from thesaurus_etl.text.languages.english import EMBEDDING_MODEL


def test_a_folder_serves_as_the_named_model_does_and_no_text_affects_another(tmp_path):
    named = Encoder(EMBEDDING_MODEL.name, tmp_path)
    for file in named.files.paths:
        shutil.copy(file, tmp_path)
    copied = Encoder(".", tmp_path)
    car, automobile, wheat = named.encode(["car", "automobile", "wheat " * 100])
    assert copied.checksum == named.checksum
    assert np.array_equal(copied.encode(["car"])[0], car)
    assert car @ automobile > 0.7 > 0.4 > car @ wheat


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(UserError, match=r"needs tokenizer\.json"):
        Encoder(".", tmp_path)


def test_a_text_is_embedded_only_once(built, monkeypatch):
    pairs = [("zeppelin", "airship")]
    first = built.score(pairs, "Emb-Term")
    monkeypatch.delattr(Encoder, "encode")
    assert built.score(pairs, "Emb-Term") == first
    assert first[0] > 0.3


def test_a_build_notices_that_the_models_external_weights_changed(tmp_path, database):
    data = write_model(tmp_path / "model", "model.onnx_data")
    config = write_project(tmp_path, '[embedding]\nmodel = "model"')

    def published():
        with Thesaurus(config) as thesaurus:
            thesaurus.build()
            return [(each.related, each.score) for each in thesaurus.similar("car").relations]

    before = published()
    data.write_bytes(np.roll(np.fromfile(data, np.float32), 5).tobytes())
    assert published() != before


WHO, WHEN = ("Er", "Sie", "Man", "Jemand"), ("oft", "nie", "jetzt", "dort", "wieder")
GERMAN = {
    ("Hund", "Hunde", "Katze", "Pferd", "Ziege"): ("füttert", "streichelt", "bürstet"),
    ("Wagen", "Traktor", "Autos", "Auto", "Bus"): ("fährt", "parkt", "repariert"),
}


def test_a_german_build_consults_no_english_model_or_source(tmp_path, database, monkeypatch):
    monkeypatch.delattr(Encoder, "__init__")
    config = write_project(tmp_path, 'language = "de"')
    chance = np.random.default_rng(0)
    texts = [
        " ".join("{} {} den {} {}.".format(*map(chance.choice, words)) for _ in range(20))
        for words in [(WHO, verbs, nouns, WHEN) for nouns, verbs in GERMAN.items()] * 80
    ]
    write_documents(tmp_path / "farm.jsonl", [{"text": text} for text in texts])
    with Thesaurus(config) as thesaurus, pytest.raises(UserError, match="language 'de'"):
        thesaurus.build()

    config.write_text(config.read_text().partition("[sources.wordnet]")[0])
    with Thesaurus(config) as thesaurus:
        thesaurus.build()
        entry = thesaurus.similar("Hunde", 3)
    assert entry.term == "Hund"
    assert {each.related for each in entry.relations} == {"Katze", "Pferd", "Ziege"}


def test_a_build_that_computes_everything_forgets_the_embeddings_that_it_did_not_need(built):
    def stored():
        return {*column(built, "SELECT hash FROM thesaurus_store.embedding")}

    needed = stored()
    built.score([("zeppelin", "airship")], "Emb-Term")
    spare = stored() - needed
    add_documents(built, count=80)
    built.build()
    assert len(spare) == 2 and not spare & stored() and len(needed & stored()) > len(needed) / 2

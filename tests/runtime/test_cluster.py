"""One file, so that one cluster serves all the tests."""

import gzip
import os
import pickle
import signal
import socket
import sys
import threading
import time
from functools import partial

import dask
import numpy as np
import pytest
from threadpoolctl import threadpool_info

from tests.clusters import Watch, dask_cluster
from tests.conftest import new_database
from tests.operating import add_documents, reconfigure, scored_pairs
from tests.projects import documents, write_documents, write_project
from tests.published import published
from thesaurus import Thesaurus
from thesaurus.build.pipeline import resources_of
from thesaurus.config import Config, convert
from thesaurus.ingest import reading
from thesaurus.ingest.loading import load_sources
from thesaurus.runtime.cluster import connection, payloads
from thesaurus.runtime.workers import Stored, Workers, build_workers
from thesaurus.store.database import connect
from thesaurus.store.sources import Sources
from thesaurus.store.stages import Stages
from thesaurus_etl.errors import UserError
from thesaurus_etl.models.encoder import Encoder
from thesaurus_etl.models.parsing.parser import Parser
from thesaurus_etl.sources.corpus.source import Corpus
from thesaurus_etl.sources.source import Reading
from thesaurus_etl.text.languages.english import EMBEDDING_MODEL

WORK = {
    "reading": "thesaurus_etl.sources.corpus.source.Corpus.documents",
    "parsing": "thesaurus_etl.models.parsing.parser._pipeline",
    "counting": "thesaurus_etl.text.counting._count_windows",
    "counting dependencies": "thesaurus_etl.models.parsing.contexts._links",
    "embedding": "thesaurus_etl.models.encoder.Encoder.encode",
    "neighbours": "thesaurus.measures.engines.nearest.empty_lists",
}
needs_parser = pytest.mark.usefixtures("spacy_model")


@pytest.fixture(scope="module")
def watch(tmp_path_factory):
    return Watch(tmp_path_factory.mktemp("watch"), list(WORK.values()))


@pytest.fixture(scope="module")
def _client(watch):
    with dask_cluster(2, plugins=[watch]) as client:
        yield client


@pytest.fixture
def client(_client):
    _client.wait_for_workers(2, 60)  # an earlier test may have killed one
    return _client


@pytest.fixture
def workers(client):
    with build_workers(Config(scheduler=client.scheduler.address)) as workers:
        yield workers


@pytest.fixture(scope="module")
def build(server, tmp_path_factory):
    """Builds from nothing, in many blocks, and returns all that readers and later builds see."""

    def build(settings):
        folder = tmp_path_factory.mktemp("farm")
        file = write_project(folder, settings, "[parsing]\ntokens = 3000")
        write_documents(folder / "farm-more.jsonl", documents(60, seed=2))
        with pytest.MonkeyPatch.context() as patch, new_database(server), Thesaurus(file) as farm:
            patch.setattr("thesaurus.corpus.corpus.BLOCK_TOKENS", 2000)
            patch.setattr("thesaurus.corpus.parses.BATCH_TOKENS", 1000)
            patch.setattr(reading, "BATCH_FILES", 1)
            farm.build()
            kept = ("document", "form", "source_document", "parse", "embedding", "matrix_row")
            stored = {
                name: farm.sql(f"SELECT md5(t::text) FROM thesaurus_store.{name} t ORDER BY 1")
                for name in kept
            }
            assert all(stored.values())
            marks = farm.sql("SELECT fingerprint FROM thesaurus_store.stage ORDER BY id")
            return (
                published(farm),
                scored_pairs(farm),
                stored,
                marks,
                other_neighbours(farm.project),
            )

    return build


def other_neighbours(project):
    """By the ways of counting and searching that the default profile has no use for."""
    with connect(project) as engine, build_workers(project.config) as workers:
        sources = Sources(engine, load_sources(engine, project, {}))
        resources = resources_of(project, sources, Stages(engine), workers)
        measures = map(resources.measure, ("SDA-21-100000", "NGD-Factiva", "Random"))
        terms = resources.lexicon.vocabulary
        found = [np.array([*each.prepare(terms).neighbours(5)]) for each in measures]
    assert all(each.size for each in found)
    return [each.tolist() for each in found]


@pytest.fixture(scope="module")
def built_locally(build):
    return build("")


@needs_parser
def test_a_cluster_does_the_work_and_builds_the_same_tables(client, watch, build, built_locally):
    assert build(f'scheduler = "{client.scheduler.address}"') == built_locally
    callers, processes = watch.callers(), set(client.run(os.getpid).values())
    assert os.getpid() not in processes
    assert [kind for kind, name in WORK.items() if not callers[name] & processes] == []
    assert callers[WORK["counting"]] == callers[WORK["neighbours"]] == processes


@needs_parser
def test_the_tables_are_the_same_when_workers_are_killed(client, watch, build, built_locally):
    fuses = [watch.kill_at(WORK[kind]) for kind in ("counting", "neighbours")]
    assert build(f'scheduler = "{client.scheduler.address}"') == built_locally
    assert not any(fuse.exists() for fuse in fuses)


def test_a_map_survives_the_death_of_every_worker(workers, client, caplog):
    table, results = np.arange(100) ** 2, []
    workers.keep(table)
    for result in workers.map(lambda item: int(table[item]), range(20)):
        results.append(result)
        for process in client.run(os.getpid).values() if len(results) == 3 else ():
            os.kill(process, signal.SIGKILL)
    assert results == [item**2 for item in range(20)]
    assert "lost the worker at" in caplog.text


def test_large_values_are_sent_once_and_only_the_total_comes_back(workers, monkeypatch):
    sent, received, send, unpack = [], [], workers._send, payloads.Payload.open

    def sending(parcel, *place):
        sent.append(parcel.data.nbytes)
        return send(parcel, *place)

    def receiving(parcel):
        received.append(parcel.data.nbytes)
        return unpack(parcel)

    monkeypatch.setattr(workers, "_send", sending)
    monkeypatch.setattr(payloads.Payload, "open", receiving)
    size = 1_000_000
    kept, own = np.ones((2, size), np.int8)
    blocks = [Stored(partial(np.full, size, number, np.int8)) for number in range(11)]
    workers.keep(kept)
    assert (workers.reduce(lambda block: block * kept + own, blocks, sum) == 66).all()
    assert (workers.reduce(lambda block: block + kept, blocks, sum) == 66).all()
    assert sum(sent) // size == len(blocks) + 2
    assert sum(received) // size == 2


@pytest.mark.parametrize("count", [0, 1, 2, 9, 35])
def test_every_item_is_merged_once(workers, count):
    def merge(parts):
        return sorted(item for part in parts for item in part)

    assert workers.reduce(lambda item: [item], iter(range(count)), merge) == [*range(count)]


def test_blas_has_one_thread_on_a_worker(workers, client):
    assert set(client.run(os.getenv, "OPENBLAS_NUM_THREADS").values()) == {"2"}
    (pools,) = workers.map(lambda _: threadpool_info(), [0])
    assert {pool["num_threads"] for pool in pools} == {1}


def test_an_interrupt_stops_running_tasks_and_frees_the_cluster(client, tmp_path):
    def interrupt():
        try:
            wait_until(lambda: len(list(tmp_path.iterdir())) == 2)
        finally:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    config = Config(scheduler=client.scheduler.address)
    with pytest.raises(KeyboardInterrupt), build_workers(config) as workers:
        advance = workers.reporter(print)

        def endless(item):
            (tmp_path / str(item)).touch()
            while True:
                time.sleep(0.02)
                advance(1)

        threading.Thread(target=interrupt).start()
        workers.reduce(endless, range(8), sum)
    wait_until(
        lambda: not any(client.run(lambda dask_worker: len(dask_worker.state.tasks)).values())
    )
    assert not client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_files_are_read_as_they_are_locally_faults_included(workers, tmp_path, monkeypatch):
    write_documents(tmp_path / "a.jsonl", documents(3))
    (tmp_path / "b.txt.gz").write_bytes(gzip.compress(b"A packed text."))
    (tmp_path / "c.jsonl").write_text('{"text": "One."}\nbroken\n{"text": "Two."}\n')
    (tmp_path / "d.png").write_bytes(b"\0")
    (tmp_path / "e.txt").write_text("Too large to send. " * 200)
    (tmp_path / "f.txt").write_text("")
    monkeypatch.setattr(reading, "LARGEST_FILE", 3000)
    read_here, read = [], Corpus.documents

    def noting(source, path, *rest):
        read_here.append(path.name)
        return read(source, path, *rest)

    def outcome(workers):
        source, circumstances = Corpus(path="."), Reading(tmp_path)
        found = reading.read_documents(source, circumstances, source.files(circumstances), workers)
        return list(found), circumstances.rejects

    found, rejects = outcome(Workers(1))
    assert (len(found), rejects.count, rejects.skipped) == (7, 1, 1)
    monkeypatch.setattr(Corpus, "documents", noting)
    assert outcome(workers) == (found, rejects)
    assert read_here == ["c.jsonl", "d.png", "e.txt", "f.txt"]

    (tmp_path / "g.txt.gz").write_bytes(gzip.compress(b"A packed text.")[:-9])
    assert f"{tmp_path}/g.txt.gz is cut short" in outcome(workers)[1].unreadable["g.txt.gz"]


def test_a_file_that_unpacks_to_too_much_is_left_to_be_streamed(monkeypatch):
    monkeypatch.setattr(reading, "BATCH_MEMORY", 10_000)
    files = [("a.txt", "a", b"Small."), ("b.txt.gz", "b", gzip.compress(b"Large. " * 2000))]
    assert reading._split(Corpus(), "en", files) == [[("a", "Small.", None)], None]


def test_a_worker_must_find_the_same_model(workers, tmp_path):
    encoder = Encoder(EMBEDDING_MODEL.name, tmp_path)
    encoder.checksum = "another"
    with pytest.raises(UserError, match=r"On the Dask worker at .* differs from the one"):
        list(workers.map(encoder.encode, [["car"]]))


@needs_parser
def test_a_parser_is_found_by_its_name_and_not_where_it_lay(tmp_path):
    parser = Parser.find(None, "en", tmp_path)
    assert pickle.loads(pickle.dumps(parser._replace(model="/elsewhere"))) == parser
    with pytest.raises(UserError, match="differs from the one"):
        pickle.loads(pickle.dumps(parser._replace(identity="another")))


def test_another_version_is_refused_at_once_and_when_it_joins_later(client, workers, monkeypatch):
    monkeypatch.setattr(payloads, "release", lambda: "thesaurus 0.0.1")
    with pytest.raises(UserError, match=r"A worker of .* but this build runs thesaurus 0\.0\.1"):
        list(workers.map(abs, [1]))
    monkeypatch.undo()

    def pretend(version):
        payloads.version = version
        payloads.release.cache_clear()

    first, _ = client.nthreads()
    client.run(pretend, lambda name: "0.0.1", workers=[first])
    try:
        assert f"The Dask worker at {first} runs thesaurus 0.0.1" in refusal(
            client.scheduler.address
        )
    finally:
        client.run(pretend, payloads.version, workers=[first])


def refusal(address):
    with pytest.raises(UserError) as refused, build_workers(Config(scheduler=address)):
        pass
    return str(refused.value)


def test_a_scheduler_without_workers_is_refused(monkeypatch):
    monkeypatch.setattr(connection, "JOIN_SECONDS", 0.2)
    with dask_cluster(0) as empty:
        assert "has had no workers" in refusal(empty.scheduler.address)


def test_a_scheduler_that_goes_away_is_named(monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 3)
    with dask_cluster(1) as own, build_workers(Config(scheduler=own.scheduler.address)) as workers:
        results = workers.map(abs, range(20))
        next(results)
        own.cluster.close()
        with pytest.raises(UserError, match=r"connection to the Dask scheduler .* was lost"):
            list(results)


def test_the_address_is_needed_only_for_work_and_is_not_recorded(built, monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        reconfigure(built, f'scheduler = "{address}"')
        assert not built.build().changed
        assert built.score([("zeppelin", "airship")], "Emb-Term")[0] > 0.3
        add_documents(built)
        with pytest.raises(UserError, match=f"^Cannot connect to the Dask scheduler at {address}"):
            built.build()
    configs = built.sql("SELECT config FROM thesaurus_store.build")
    assert len(configs) == 2 and "127.0.0.1" not in str(configs)


@pytest.mark.parametrize("address", ["tls://me:secret@host:1", "tcp://host:1?secret", "secret", ""])
def test_an_address_can_hold_no_secret(address):
    with pytest.raises(UserError, match="`scheduler` must be") as refused:
        convert({"scheduler": address}, Config, "here")
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize("file", [None, "secret.pem"])
def test_tls_without_a_certificate_is_refused(file):
    settings = dict.fromkeys(("ca-file", "client.cert"), file)
    with dask.config.set({f"distributed.comm.tls.{key}": value for key, value in settings.items()}):
        message = refusal("tls://127.0.0.1:8786")
    assert "needs a certificate" in message and "secret" not in message


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "`cluster` extra. Install it with" in refusal("tcp://127.0.0.1:8786")

"""The tables, in the order that data passes through them. Users query the views in sql/ instead.

Bulk tables have no foreign keys: checking one for each row would halve the speed of COPY.
"""

from typing import Any

from sqlalchemy import Column, Identity, Index, MetaData, PrimaryKeyConstraint, Table, func, text
from sqlalchemy.dialects.postgresql import ARRAY, JSONB, REAL, SMALLINT
from sqlalchemy.types import BigInteger, Boolean, DateTime, Double, Integer, LargeBinary, Text

SCHEMA = "thesaurus_store"
metadata = MetaData(schema=SCHEMA)

INTEGERS, REALS, TEXTS = ARRAY(Integer), ARRAY(REAL), ARRAY(Text)
C_TEXT = Text(collation="C")
MOMENT = DateTime(timezone=True)


def _table(name: str, key: str, /, *indexes: Index, **columns: Any) -> Table:
    """Columns are `name=type`, which is NOT NULL, or `name=Column(...)`.

    `key` lists the primary key's columns. After a '~' they are only indexed, and may repeat;
    such a table's migration must set REPLICA IDENTITY FULL.
    """
    table = Table(name, metadata)
    for column_name, given in columns.items():
        column = given if isinstance(given, Column) else Column(given, nullable=False)
        column.name = column.key = column_name
        table.append_column(column)
    names = key.lstrip("~").split()
    lookup = Index(f"{name}_lookup", *names) if key[0] == "~" else PrimaryKeyConstraint(*names)
    for constraint in (lookup, *indexes):
        table.append_constraint(constraint)
    return table


def _serial() -> Column[int]:
    return Column(Integer, Identity(), nullable=False)


def _blank() -> Column[str]:
    return Column(Text, nullable=False, server_default="")


def _now() -> Column[Any]:
    return Column(MOMENT, nullable=False, server_default=func.clock_timestamp())


# Sources

source = _table(
    "source",
    "id",
    Index("source_name", "name", unique=True),
    id=_serial(),
    name=Text,
    kind=Text,
    origin=Text,
    licence=Text,
    settings=Text,  # a fingerprint
    files=JSONB,  # path -> [size and times, SHA-256]
    content=Text,  # a fingerprint of what was loaded
    volumes=JSONB,  # kind of record -> count
    rejects=JSONB,
    loaded_at=_now(),
    code=_blank(),  # a fingerprint of the code that loaded it
    release=_blank(),  # the last that was found to have that code
)
form = _table("form", "id", id=Column(Integer, autoincrement=False), text=Text)
document = _table("document", "hash", hash=LargeBinary, forms=INTEGERS, tokeniser=_blank())
source_document = _table(
    "source_document",
    "~source_id",
    Index("source_document_hash", "hash"),
    source_id=Integer,
    name=Text,
    hash=LargeBinary,
    file=Text,
    characters=Integer,
)
# Parsed sentences, as thesaurus_etl.models.parsing.packing packs them
_PACKED = {"forms": Text, "lemmas": Text, "tags": Text, "dependencies": Text, "heads": INTEGERS}
annotation = _table(
    "annotation", "source_id hash", source_id=Integer, hash=LargeBinary, parsed=Boolean, **_PACKED
)
parse = _table("parse", "model hash", model=Text, hash=BigInteger, **_PACKED)
meaning = _table(
    "meaning",
    "source_id id",
    source_id=Integer,
    id=Integer,
    part_of_speech=Text,
    gloss=Text,
    examples=TEXTS,
    topics=TEXTS,
    usage=TEXTS,
    uri=Column(Text),
)
information_content = _table(
    "information_content", "source_id meaning", source_id=Integer, meaning=Integer, value=REAL
)
sense = _table(
    "sense",
    "~source_id headword",
    source_id=Integer,
    headword=C_TEXT,
    word=Text,
    meaning=Integer,
    rank=Integer,
    frequency=Integer,
)
meaning_link = _table(
    "meaning_link", "~source_id", source_id=Integer, meaning=Integer, type=Text, other=Integer
)
word_link = _table(
    "word_link",
    "~source_id headword",
    source_id=Integer,
    headword=C_TEXT,
    word=Text,
    type=Text,
    other=Text,
)
context_count = _table(
    "context_count", "~source_id", source_id=Integer, term=Text, context=Text, frequency=Double
)
listed_term = _table(
    "listed_term",
    "~source_id",
    source_id=Integer,
    label=Text,
    concept=Column(Text),
    preferred=Boolean,
    deprecated=Boolean,
    hidden=Boolean,
)


def _triple() -> dict[str, Any]:
    """The columns of thesaurus_etl.records.Statement."""
    nodes = dict.fromkeys(("subject", "predicate", "object"), C_TEXT)
    return nodes | {name: Column(C_TEXT) for name in ("datatype", "language")}


statement = _table("statement", "~source_id", source_id=Integer, **_triple())
word_vector = _table(
    "word_vector",
    "~source_id headword",
    source_id=Integer,
    headword=C_TEXT,
    word=Text,
    rank=Integer,
    vector=REALS,
)
imported_pair = _table(
    "imported_pair", "~source_id", source_id=Integer, term=Text, related=Text, score=Double
)

# Users' data: these name no source, so that no reload or removal of one touches them.
hit_count = _table(
    "hit_count",
    "provider term other",
    provider=Text,
    term=C_TEXT,  # a headword; empty for the size of the index
    other=C_TEXT,  # empty for a single term
    query=Text,
    hits=BigInteger,
    counted_at=MOMENT,
    cached_at=MOMENT,
)
answer = _table(
    "answer",
    "model question",
    Index("answer_term", "term"),
    model=Text,
    question=Text,  # a hash of the term and the candidates
    is_control=Boolean,
    term=Text,
    is_term=Boolean,
    candidates=TEXTS,
    documents=TEXTS,  # the hashes of those whose sentences were sent
    **dict.fromkeys(("synonyms", "broader", "perhaps_broader", "narrower", "unrelated"), TEXTS),
    definition=Text,
    answered_at=_now(),
)
exported_batch = _table("exported_batch", "id", id=Text, questions=JSONB)

# Stages: results that follow from the sources and the configuration

stage = _table(
    "stage",
    "id",
    Index("stage_fingerprint", "fingerprint", unique=True),
    id=_serial(),
    kind=Text,
    name=Text,
    fingerprint=Text,
    lexicon_id=Column(Integer),  # the stage whose terms the rows stand for
    details=JSONB,
    finished_at=_now(),
    base_id=Column(Integer),  # for an update's patch, the stage some of whose rows it replaces
)
lexicon_term = _table(
    "lexicon_term",
    "stage_id id",
    Index("lexicon_term_label", "label"),
    stage_id=Integer,
    id=Integer,
    label=Text,
    key=Text,
    frequency=BigInteger,
    part_of_speech=Text,
)
matrix_row = _table(
    "matrix_row",
    "stage_id id",
    stage_id=Integer,
    id=Integer,
    columns=Column(INTEGERS),  # NULL in a dense row
    cells=Column(REALS),
    packed=Column(LargeBinary),  # in place of those two, for vectors and counts
)
# By a hash of the model and the text. Two commands may add the same row at once.
embedding = _table("embedding", "~hash", hash=LargeBinary, packed=LargeBinary)

# Builds


def _facts() -> dict[str, Any]:
    """The columns of thesaurus.model.draft.TermFacts."""
    types = {"probability": Double, "documents": Integer, "kind": Text, "is_instance": Boolean}
    return {name: Column(type) for name, type in types.items()}


build = _table(
    "build",
    "id",
    Index("build_published", "published", unique=True, postgresql_where=text("published")),
    id=Column(Integer, autoincrement=False),
    state=Text,
    published=Column(Boolean, nullable=False, server_default="false"),
    fingerprint=Column(Text),  # of its settings and sources
    hits=Column(Text),  # a fingerprint of the cached hit counts; NULL if a server left some unsaid
    config=JSONB,
    sources=Column(JSONB),
    inputs=Column(JSONB),  # each source's checksums and volumes
    stages=Column(INTEGERS),  # NULL once they are pruned
    figures=Column(JSONB),  # NULL unless the build has a draft
    timings=Column(JSONB),
    message=Column(Text),
    started_at=_now(),
    finished_at=Column(MOMENT),
    run_at=_now(),  # the latest run that came to this build, perhaps by finding nothing changed
    edited_at=Column(MOMENT),  # when it was last published, or changed by a decision
)
draft_term = _table(
    "draft_term",
    "build_id id",
    build_id=Integer,
    id=Integer,
    label=Text,
    key=Text,
    frequency=BigInteger,
    **_facts(),
    definition=Column(Text),
    definition_origin=Column(Text),
    definition_document=Column(LargeBinary),
    close_match=Column(Text),
    merit=REAL,
    waiting=Column(Boolean, nullable=False, server_default="false"),
    qualifier=Column(Text),
    contexts=Column(TEXTS),  # NULL unless the row is one of its term's senses
    related=INTEGERS,
    types=INTEGERS,
    scores=REALS,
    confidences=REALS,
    parents=INTEGERS,
    parent_scores=REALS,
    parent_confidences=REALS,
)
draft_reason = _table(
    "draft_reason", "~build_id", build_id=Integer, key=Text, parent_key=Text, reason=Text
)
draft_group = _table(
    "draft_group",
    "build_id id",
    build_id=Integer,
    id=Integer,
    names=TEXTS,
    is_seeded=Boolean,
    terms=TEXTS,
    fringe=TEXTS,
)
draft_corpus = _table("draft_corpus", "build_id", build_id=Integer, hashes=LargeBinary)
# These two only for a build that has a kept vocabulary
draft_statement = _table("draft_statement", "~build_id", build_id=Integer, **_triple())
draft_usage = _table(
    "draft_usage",
    "~build_id",
    build_id=Integer,
    label=Text,
    key=Text,
    documents=Integer,
    example=Column(Text),
    trend=Column(Text),
    share_before=Column(REAL),
    share_now=Column(REAL),
    ratio=Column(REAL),
    q_value=Column(Double),
)
spelling = _table("spelling", "build_id text", build_id=Integer, text=C_TEXT, key=Text)

# The decisions that stand, and the log of the steps that led to them

decision = _table(
    "decision",
    "id",
    id=Column(Integer, autoincrement=False),
    action=Text,
    term=Text,
    related=Column(Text),
    type=Column(Text),
    note=Column(Text),
    decided_at=MOMENT,
    term_key=Text,
    related_key=Column(Text),
    concept=Column(Text),
    related_concept=Column(Text),
    adopted_in=Column(Integer),
    definition=Column(Text),
    origin=Column(Text),
    document=Column(Text),
    term_sense=Column(Text),
    related_sense=Column(Text),
    author=Column(Text),
    step=Integer,
)
step = _table(
    "step",
    "id",
    Index("step_token", "token", unique=True),
    id=Column(Integer, autoincrement=False),
    author=Column(Text),
    made_at=MOMENT,
    note=Column(Text),
    added=JSONB,  # decisions
    removed=JSONB,
    reverts=Column(Integer),
    token=Column(Text),  # its sender's name for it
    names=TEXTS,  # of its terms
)

# The published thesaurus

concept = _table(
    "concept",
    "uri",
    Index("concept_id", "id", unique=True),
    uri=C_TEXT,
    id=BigInteger,
    label=Text,
    key=Text,
    definition=Column(Text),
    close_match=Column(Text),
    deprecated=Boolean,
    replaced_by=Column(Text),
    generation=Integer,
    status=Text,
    withheld=Boolean,  # only its URI is shown
    definition_origin=Column(Text),
    definition_document=Column(LargeBinary),  # the hash of the one that is quoted
    definition_status=Column(Text),
    signature=Column(Text),
)
term = _table(
    "term",
    "label concept",  # base concepts may share a label
    Index("term_lookup", "lookup"),
    Index("term_concept", "concept"),
    Index("term_frequency", "frequency"),
    label=Text,
    key=Text,
    lookup=C_TEXT,
    concept=C_TEXT,
    preferred=Boolean,
    frequency=BigInteger,
    status=Text,
    **_facts(),
    sense=Column(Text),
    contexts=Column(Text),
    id=BigInteger,
    concept_id=BigInteger,
)
# The labels of base concepts in languages other than the project's
translation = _table(
    "translation",
    "~lookup",
    Index("translation_label", "label"),
    lookup=C_TEXT,
    label=Text,
    concept=C_TEXT,
    preferred=Boolean,
)
relation = _table(
    "relation",
    "~term",
    # Nine rows in ten are `related`, and the hierarchy is read without them.
    Index("relation_typed", "type", "term", postgresql_where=text("type <> 'related'")),
    term=Text,
    related=Text,
    type=Text,
    rank=Integer,  # a common head word may have more than 32,767 narrower terms
    score=REAL,
    term_concept=C_TEXT,
    related_concept=C_TEXT,
    status=Text,
)
proposal = _table(
    "proposal",
    "~term",
    term=Text,
    concept=Column(C_TEXT),  # NULL for a label that is not published
    kind=Text,
    related=Column(Text),
    related_concept=Column(C_TEXT),
    score=REAL,
    evidence=Text,
    parent_rank=Column(SMALLINT),
    parent_score=Column(REAL),
    passage=Column(Text),  # from a document, so only those who may read the documents see it
)
subject = _table(
    "subject",
    "uri",
    uri=C_TEXT,
    name=Column(Text),
    origin=Text,
    given_name=Column(Text),
    terms=TEXTS,
)
subject_member = _table(
    "subject_member",
    "concept",
    Index("subject_member_rank", "subject", "rank"),
    concept=C_TEXT,
    subject=C_TEXT,
    parent=Column(C_TEXT),
    rank=Integer,
)
fault = _table(
    "fault", "~kind", kind=Text, concept=C_TEXT, related_concept=Column(C_TEXT), message=Text
)
withheld = _table("withheld", "text", text=Text)  # what the views of the evidence leave out
conflict = _table("conflict", "decision", decision=Integer, reason=Text)
entry_digest = _table("entry_digest", "term", term=Text, digest=LargeBinary)  # of its relations
delivery = _table("delivery", "name", name=Text, fingerprint=Text)  # an export, or the command

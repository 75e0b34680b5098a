-- The loaded sources. Here and in the later files, CREATE OR REPLACE keeps users' views and grants.

CREATE SCHEMA IF NOT EXISTS thesaurus;
COMMENT ON SCHEMA thesaurus IS 'The published thesaurus, its evidence and its sources.';

CREATE OR REPLACE VIEW thesaurus.document AS
SELECT source.name AS source, listed.name, (
    SELECT ltrim(string_agg(form.text, '' ORDER BY token.place))
    FROM thesaurus_store.document
    CROSS JOIN unnest(document.forms) WITH ORDINALITY AS token (form_id, place)
    JOIN thesaurus_store.form ON form.id = token.form_id
    WHERE document.hash = listed.hash
) AS text
FROM thesaurus_store.source_document AS listed
JOIN thesaurus_store.source ON source.id = listed.source_id;

COMMENT ON VIEW thesaurus.document IS 'The corpus''s documents.';
COMMENT ON COLUMN thesaurus.document.source IS 'The source''s name.';
COMMENT ON COLUMN thesaurus.document.name IS 'The document''s file or identifier.';
COMMENT ON COLUMN thesaurus.document.text IS 'Its text, with white space normalised.';

-- Every other view that can quote a document asks this, so that one REVOKE withholds them all.
CREATE OR REPLACE FUNCTION thesaurus_store.may_read_documents() RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE
RETURN has_column_privilege('thesaurus.document'::regclass, 'text', 'SELECT');

-- NULL if it is not loaded. As a subquery, its estimated cost would have a view's scans compiled.
CREATE OR REPLACE FUNCTION thesaurus_store.document_name(wanted bytea) RETURNS text
LANGUAGE sql STABLE STRICT PARALLEL SAFE SECURITY DEFINER
RETURN (
    SELECT name FROM thesaurus_store.source_document WHERE hash = wanted
    ORDER BY name COLLATE "C" LIMIT 1
);

CREATE OR REPLACE VIEW thesaurus.source AS
SELECT name, kind, origin, licence, volumes,
    CASE WHEN thesaurus_store.may_read_documents() THEN rejects - 'by_file'
        ELSE rejects - '{by_file,examples,skipped_examples,unreadable}'::text[]
    END AS rejects,
    loaded_at
FROM thesaurus_store.source;

COMMENT ON VIEW thesaurus.source IS 'The loaded sources.';
COMMENT ON COLUMN thesaurus.source.name IS 'Its name in the configuration.';
COMMENT ON COLUMN thesaurus.source.kind IS 'corpus, wordnet, wiktionary, dbpedia and so on.';
COMMENT ON COLUMN thesaurus.source.origin IS 'Where it was read from.';
COMMENT ON COLUMN thesaurus.source.licence IS 'Its terms of use, if they are known.';
COMMENT ON COLUMN thesaurus.source.volumes IS 'How many records of each kind it gave.';
COMMENT ON COLUMN thesaurus.source.rejects IS
    'Counts of what could not be read, with examples for those who may read `document`.';
COMMENT ON COLUMN thesaurus.source.loaded_at IS 'When it was last read.';

CREATE OR REPLACE VIEW thesaurus.sense AS
SELECT source.name AS source, sense.headword, sense.word, sense.meaning, meaning.part_of_speech,
    sense.rank, sense.frequency, meaning.gloss, meaning.examples, meaning.topics, meaning.usage,
    meaning.uri, content.value AS information_content
FROM thesaurus_store.sense
JOIN thesaurus_store.source ON source.id = sense.source_id
JOIN thesaurus_store.meaning ON (meaning.source_id, meaning.id) = (sense.source_id, sense.meaning)
LEFT JOIN thesaurus_store.information_content AS content
    ON (content.source_id, content.meaning) = (sense.source_id, sense.meaning);

COMMENT ON VIEW thesaurus.sense IS 'The dictionaries'' words, a row for each of their meanings.';
COMMENT ON COLUMN thesaurus.sense.source IS 'The source''s name.';
COMMENT ON COLUMN thesaurus.sense.headword IS 'The word, folded for looking up.';
COMMENT ON COLUMN thesaurus.sense.word IS 'The word as the dictionary writes it.';
COMMENT ON COLUMN thesaurus.sense.meaning IS 'A number, within the source, that synonyms share.';
COMMENT ON COLUMN thesaurus.sense.part_of_speech IS 'The meaning''s part of speech.';
COMMENT ON COLUMN thesaurus.sense.rank IS 'The meaning''s place in the word''s entry.';
COMMENT ON COLUMN thesaurus.sense.frequency IS 'How often the sense was attested, if counted.';
COMMENT ON COLUMN thesaurus.sense.gloss IS 'The definition.';
COMMENT ON COLUMN thesaurus.sense.examples IS 'Sentences that use it.';
COMMENT ON COLUMN thesaurus.sense.topics IS 'The subject fields it belongs to.';
COMMENT ON COLUMN thesaurus.sense.usage IS 'Labels such as archaic or slang.';
COMMENT ON COLUMN thesaurus.sense.uri IS 'The meaning''s own URI, if it has one.';
COMMENT ON COLUMN thesaurus.sense.information_content IS 'Higher for a more specific meaning.';

CREATE OR REPLACE VIEW thesaurus.meaning_link AS
SELECT source.name AS source, link.meaning, link.type, link.other
FROM thesaurus_store.meaning_link AS link
JOIN thesaurus_store.source ON source.id = link.source_id;

COMMENT ON VIEW thesaurus.meaning_link IS 'The dictionaries'' links between meanings.';
COMMENT ON COLUMN thesaurus.meaning_link.source IS 'The source''s name.';
COMMENT ON COLUMN thesaurus.meaning_link.meaning IS 'As in the view `sense`.';
COMMENT ON COLUMN thesaurus.meaning_link.type IS 'What `other` is to `meaning`.';
COMMENT ON COLUMN thesaurus.meaning_link.other IS 'Another meaning of the same source.';

CREATE OR REPLACE VIEW thesaurus.word_link AS
SELECT source.name AS source, link.headword, link.word, link.type, link.other
FROM thesaurus_store.word_link AS link
JOIN thesaurus_store.source ON source.id = link.source_id;

COMMENT ON VIEW thesaurus.word_link IS 'The dictionaries'' links between words.';
COMMENT ON COLUMN thesaurus.word_link.source IS 'The source''s name.';
COMMENT ON COLUMN thesaurus.word_link.headword IS 'The word, folded for looking up.';
COMMENT ON COLUMN thesaurus.word_link.word IS 'The word as the dictionary writes it.';
COMMENT ON COLUMN thesaurus.word_link.type IS 'What `other` is to `word`.';
COMMENT ON COLUMN thesaurus.word_link.other IS 'Another word.';

CREATE OR REPLACE VIEW thesaurus.hit_count AS
SELECT provider, nullif(term, '') AS term, nullif(other, '') AS other, query, hits, counted_at
FROM thesaurus_store.hit_count
WHERE term NOT IN (SELECT text FROM thesaurus_store.withheld)
    AND other NOT IN (SELECT text FROM thesaurus_store.withheld);

COMMENT ON VIEW thesaurus.hit_count IS 'The cached hit counts. No build or reload deletes one.';
COMMENT ON COLUMN thesaurus.hit_count.provider IS 'An imported source''s name, or an engine''s address.';
COMMENT ON COLUMN thesaurus.hit_count.term IS 'Folded for looking up. NULL for the index''s size.';
COMMENT ON COLUMN thesaurus.hit_count.other IS 'A pair''s second term.';
COMMENT ON COLUMN thesaurus.hit_count.query IS 'What the engine was asked.';
COMMENT ON COLUMN thesaurus.hit_count.hits IS 'How many documents matched.';
COMMENT ON COLUMN thesaurus.hit_count.counted_at IS 'When, or else when it was imported.';

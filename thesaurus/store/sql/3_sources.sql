-- The loaded sources.

CREATE OR REPLACE VIEW thesaurus.source AS
SELECT name, kind, origin, licence, volumes, rejects, loaded_at
FROM thesaurus_store.source;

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

CREATE OR REPLACE VIEW thesaurus.sense AS
SELECT source.name AS source, sense.headword, sense.word, sense.meaning, meaning.part_of_speech,
    sense.rank, sense.frequency, meaning.gloss, meaning.examples, meaning.topics, meaning.usage,
    meaning.uri, content.value AS information_content
FROM thesaurus_store.sense
JOIN thesaurus_store.source ON source.id = sense.source_id
JOIN thesaurus_store.meaning ON (meaning.source_id, meaning.id) = (sense.source_id, sense.meaning)
LEFT JOIN thesaurus_store.information_content AS content
    ON (content.source_id, content.meaning) = (sense.source_id, sense.meaning);

CREATE OR REPLACE VIEW thesaurus.meaning_link AS
SELECT source.name AS source, link.meaning, link.type, link.other
FROM thesaurus_store.meaning_link AS link
JOIN thesaurus_store.source ON source.id = link.source_id;

CREATE OR REPLACE VIEW thesaurus.word_link AS
SELECT source.name AS source, link.headword, link.word, link.type, link.other
FROM thesaurus_store.word_link AS link
JOIN thesaurus_store.source ON source.id = link.source_id;

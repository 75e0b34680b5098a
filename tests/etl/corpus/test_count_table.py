from thesaurus_etl.sources.counts import CountTable
from thesaurus_etl.sources.source import Reading


def test_counts_lose_their_tags_and_bad_rows_are_reported(tmp_path):
    (tmp_path / "c.tsv").write_text(
        "dogs_NOUN\tbark_VERB\t1,234\nsnake_case\tname\t2\n_NOUN_\tbark\t9\n"
        "a\tb\t0\na\tb\t-1\na\tb\tmany\n"
    )
    reading = Reading(tmp_path)
    assert list(CountTable(path="c.tsv").records(reading)) == [
        ("dogs", "bark", 1234),
        ("snake_case", "name", 2),
    ]
    assert reading.rejects.count == 2
    assert "line 6: 'many' is not a count" in reading.rejects.examples[1]

from tests.projects import TOPICS


def test_a_build_relates_the_terms_of_one_topic(built):
    nearest = [relation.related for relation in built.similar("Horses", 4).relations]
    assert set(nearest) <= {"animal", *TOPICS["animal"][0].split()} - {"horse"}
    assert len(nearest) == 4


def test_a_second_build_finds_nothing_to_do(built):
    assert not built.build().changed

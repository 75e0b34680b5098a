from dataclasses import replace

from tests.drafts import make_draft
from tests.published import store_build
from thesaurus import Thesaurus
from thesaurus.model.senses import Sense
from thesaurus.publish.drafts import read_draft
from thesaurus.store.database import connect


def test_a_draft_is_stored_with_its_senses(config):
    senses = {0: Sense("river", ("water", "é")), 2: Sense("money"), 3: Sense(None)}
    draft = replace(make_draft(["bank", "loan", "bank", "DM"]), senses=senses)
    with Thesaurus(config) as thesaurus:
        thesaurus.upgrade()
        with connect(thesaurus.project) as engine, engine.begin() as connection:
            number = store_build(connection, thesaurus.project.config, draft)
            assert read_draft(connection, number).senses == senses

"""Removes old builds and the stages that no kept build uses, so that the database stops growing."""

from sqlalchemy import Engine, delete, func, select, text

from thesaurus.store import tables

KEPT_BUILDS = 5


def prune(engine: Engine) -> None:
    build, stage = tables.build, tables.stage
    with engine.begin() as connection:
        finished = select(build.c.id).where(build.c.state == "finished").order_by(build.c.id.desc())
        oldest = min(connection.scalars(finished.limit(KEPT_BUILDS)))
        connection.execute(delete(build).where(build.c.id < oldest, ~build.c.published))
        for table in (tables.draft_term, tables.spelling):
            connection.execute(delete(table).where(table.c.build_id.not_in(select(build.c.id))))

        used = connection.execute(select(build.c.stages).where(build.c.published)).scalar_one()
        # What earlier builds and `score` made from this lexicon may be needed again: keep the
        # newest of each, unless this build has its own.
        sort = (stage.c.kind, stage.c.name)
        newest = select(func.max(stage.c.id)).where(stage.c.lexicon_id.in_(used)).group_by(*sort)
        spare = newest.having(~func.bool_or(stage.c.id.in_(used)), stage.c.kind != "scores")
        unused = delete(stage).where(stage.c.id.not_in([*used, *connection.scalars(spare)]))
        if stage_ids := connection.scalars(unused.returning(stage.c.id)).all():
            for table in tables.metadata.sorted_tables:
                if "stage_id" in table.c:
                    connection.execute(delete(table).where(table.c.stage_id.in_(stage_ids)))
    # The embedded server is seldom up for long enough to vacuum by itself. Truncating would
    # lock readers out.
    names = ", ".join(table.fullname for table in tables.metadata.sorted_tables)
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.execute(text(f"VACUUM (ANALYZE, TRUNCATE false) {names}"))

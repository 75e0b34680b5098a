"""Removes old builds and the stages that no kept build uses, so that the database stops growing."""

from contextlib import suppress

from psycopg import errors
from sqlalchemy import ARRAY, Connection, Table, delete, func, null, or_, select, text, update

from thesaurus.publish.builds import predecessor, rolled_back, unpublished_latest
from thesaurus.publish.quotations import forget_lost_quotations
from thesaurus.store import tables
from thesaurus.store.database import driver

KEPT_BUILDS = 5  # with a draft, and as many without
SPARE_STAGES = 2


def prune(locked: Connection, after_failure: bool = False, is_update: bool = False) -> None:
    """`locked` has the build lock. An update changes too little to need new statistics."""
    with locked.begin():
        forget_lost_quotations(locked)  # a build that is held or has failed has loaded all the same
    with locked.begin():
        has_dead_rows = _prune_stages(locked, _prune_builds(locked)) or after_failure
    # The embedded server is seldom up for long enough to vacuum by itself. Truncating would
    # lock readers out.
    names = [
        table.fullname if is_update else f"{table.fullname} ({_analysed(table)})"
        for table in tables.metadata.sorted_tables
        # Going over the matrices takes longer than all the rest.
        if has_dead_rows or table is not tables.matrix_row
    ]
    with locked.begin():
        locked.execute(text(f"ANALYZE {tables.matrix_row.fullname} (stage_id, id)"))
    # Outside a transaction the server's timeouts apply. Such a server vacuums by itself.
    with locked.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        vacuum = f"VACUUM (ANALYZE {not is_update}, SKIP_LOCKED, TRUNCATE false) {', '.join(names)}"
        with suppress(errors.QueryCanceled, errors.LockNotAvailable):
            driver(connection).execute(vacuum.encode())


def _analysed(table: Table) -> str:
    """List the columns but for the arrays, whose statistics take seconds and help no query."""
    return ", ".join(f'"{each.name}"' for each in table.c if not isinstance(each.type, ARRAY))


def _prune_builds(locked: Connection) -> set[int]:
    """Returns the stages of the published build, and of those that are one command away."""
    build = tables.build
    published = locked.scalar(select(build.c.id).where(build.c.published)) or 0
    near = [published, predecessor(locked, published) or 0, unpublished_latest(locked) or 0]
    # The check needs those that were rolled back, to know them again.
    spared = near + [each.id for each in rolled_back(locked, published)]
    for sort in (build.c.figures.is_(None), build.c.figures.is_not(None)):
        old = select(build.c.id).where(sort).order_by(build.c.id.desc()).offset(KEPT_BUILDS)
        locked.execute(delete(build).where(build.c.id.in_(old), build.c.id.not_in(spared)))
    for table in tables.metadata.sorted_tables:
        if "build_id" in table.c:
            locked.execute(delete(table).where(table.c.build_id.not_in(select(build.c.id))))
    far = update(build).where(build.c.id.not_in(near), build.c.stages.is_not(None))
    locked.execute(far.values(stages=null()))
    return set(locked.scalars(select(func.unnest(build.c.stages))))


def _prune_stages(locked: Connection, used: set[int]) -> bool:
    """True if it removed any."""
    stage = tables.stage
    # The newest lexicon may be that of a build which is yet to be resumed.
    newest = select(func.max(stage.c.id)).where(
        stage.c.kind == "lexicon", stage.c.base_id.is_(None)
    )
    # One with editors' additions is made from the newest without, which no build lists.
    used |= {locked.scalar(each) or 0 for each in (newest, newest.where(stage.c.name == ""))}
    # A build lists only the stages that it asked for, not those that they were computed from,
    # nor those that `score` made later. So the newest of each sort are kept as well.
    sort = (stage.c.lexicon_id, stage.c.kind, stage.c.name)
    age = func.row_number().over(partition_by=sort, order_by=stage.c.id.desc())
    is_current = or_(stage.c.lexicon_id.in_(used), stage.c.lexicon_id.is_(None))
    is_whole = (stage.c.kind != "lexicon") & stage.c.base_id.is_(None)
    aged = locked.execute(select(stage.c.id, age).where(is_current, is_whole))
    spare = [stage_id for stage_id, place in aged if place <= SPARE_STAGES]
    unused = delete(stage).where(stage.c.id.not_in([*used, *spare]))
    if stage_ids := locked.scalars(unused.returning(stage.c.id)).all():
        for table in tables.metadata.sorted_tables:
            if "stage_id" in table.c:
                locked.execute(delete(table).where(table.c.stage_id.in_(stage_ids)))
    return bool(stage_ids)

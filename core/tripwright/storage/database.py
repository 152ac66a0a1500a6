"""The one database that the agents share: SQLite in the home folder, or PostgreSQL."""

import sqlite3
from functools import cached_property
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock

from tripwright.errors import TripwrightError
from tripwright.settings import Settings

MIGRATION_LOCK = 0x7219


class Database:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._migrated: set[str] = set()

    def open(self, part: str, migrations: Path) -> sa.Engine:
        """The database, with one part's tables brought up to date.

        `migrations` holds the part's Alembic revisions, named `0001_what.py` with revision `0001`.
        """
        try:
            if part not in self._migrated:
                with self._engine.begin() as connection:
                    _migrate(connection, part, migrations)
                self._migrated.add(part)
        except sa.exc.DBAPIError as error:
            cause = str(error.orig).splitlines()[0]
            raise TripwrightError(f"Cannot open the database: {cause}") from None
        except OSError as error:
            home = self._settings.home
            raise TripwrightError(
                f"Cannot open the database in {home}: {error.strerror}."
            ) from None
        return self._engine

    def scratch(self, name: str) -> sa.Engine:
        """A new engine for what can be worked out again, so SQLite need not wait for the disk."""
        return self._connect(name, synchronous="NORMAL")

    @cached_property
    def _engine(self) -> sa.Engine:
        return self._connect("tripwright", synchronous="FULL")

    def _connect(self, name: str, synchronous: str) -> sa.Engine:
        if url := self._settings.database_url:
            return _postgres_engine(url.get_secret_value())
        return _sqlite_engine(_private_home(self._settings.home) / f"{name}.db", synchronous)


def _private_home(home: Path) -> Path:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise TripwrightError(f"Cannot use {home} as TRIPWRIGHT_HOME: {error.strerror}.") from None
    return home


def _sqlite_engine(path: Path, synchronous: str) -> sa.Engine:
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 30, "isolation_level": "IMMEDIATE"},
        max_overflow=-1,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute(f"PRAGMA synchronous={synchronous}")
        connection.execute("PRAGMA foreign_keys=ON")

    # Switching to WAL does not wait for other processes as other statements do.
    with FileLock(f"{path}.lock"):
        path.touch(mode=0o600)
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    return engine


def _postgres_engine(url: str) -> sa.Engine:
    if not url.startswith(("postgresql", "postgres:")):
        raise TripwrightError("TRIPWRIGHT_DATABASE_URL must be a postgresql:// address.")
    return sa.create_engine(
        sa.make_url(url).set(drivername="postgresql+psycopg"),
        pool_size=2,
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args={
            "connect_timeout": 5,
            # When either end changes address, TCP alone would wait for 15 minutes or more.
            "tcp_user_timeout": 5000,
            "keepalives_idle": 3,
            "keepalives_interval": 1,
            "keepalives_count": 3,
            # A frozen replica must not hold a task's row for ever.
            "options": "-c idle_in_transaction_session_timeout=15s",
        },
    )


def _migrate(connection: sa.Connection, part: str, migrations: Path) -> None:
    # Agents start together, and must take turns at this.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    versions = sa.table(f"{part}_version", sa.column("version_num"))
    known = sorted(path.name[:4] for path in migrations.glob("[0-9]*.py"))
    current = None
    if sa.inspect(connection).has_table(versions.name):
        current = connection.scalar(sa.select(versions.c.version_num))
    if current == known[-1]:
        return
    if current is not None and current not in known:
        raise TripwrightError("The database is from a newer Tripwright. Upgrade to open it.")

    # Alembic is slow to load, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "version_table": versions.name})
    config.set_main_option("path_separator", "newline")
    for option, folder in (
        ("script_location", Path(__file__).parent / "alembic"),
        ("version_locations", migrations),
    ):
        config.set_main_option(option, str(folder).replace("%", "%%"))
    command.upgrade(config, "head")

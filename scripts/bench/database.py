"""Rows that are written straight into a watcher's database, where no test chain has so many."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

RELEASED = Path(__file__).resolve().parents[2] / "Tests/Released/0.1.0/watch-backup.sqlite"


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def insert(self, table: str, **columns: object) -> None:
        marks = ", ".join("?" * len(columns))
        statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        self._connection.execute(statement, tuple(columns.values()))


@contextmanager
def version_1_database(home: Path) -> Iterator[Database]:
    """An empty database with the schema of 0.1.0. The first command to open it migrates it."""
    path = home / "watch" / "watch.sqlite"
    home.mkdir(mode=0o700)
    path.parent.mkdir(mode=0o700)
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript(_released_schema())
        yield Database(connection)


def _released_schema() -> str:
    with closing(sqlite3.connect(f"{RELEASED.as_uri()}?immutable=1", uri=True)) as released:
        rows = released.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY rowid")
        statements = [sql for (sql,) in rows]
        for mark in ("application_id", "user_version"):
            (value,) = released.execute(f"PRAGMA {mark}").fetchone()
            statements.append(f"PRAGMA {mark} = {value}")
    return ";\n".join(["PRAGMA journal_mode = WAL", *statements])

"""Prints how many one-row SQLite commits a second a bare loop makes durable in a folder."""

import sqlite3
import sys
import time
from pathlib import Path

database = sqlite3.connect(Path(sys.argv[1]) / "bare.db", isolation_level=None)
database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE answers (answer)")
start, commits = time.perf_counter(), 0
while time.perf_counter() - start < 2:
    database.execute("INSERT INTO answers VALUES (?)", (commits,))
    commits += 1
print(commits / (time.perf_counter() - start))

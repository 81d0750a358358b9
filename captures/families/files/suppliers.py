"""Writes suppliers.db from the params on standard input."""

import json
import sqlite3
import sys

suppliers = json.load(sys.stdin)["suppliers"]
with sqlite3.connect("suppliers.db") as database:
    database.execute("CREATE TABLE suppliers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, region TEXT, rating INTEGER)")
    database.executemany("INSERT INTO suppliers VALUES (:position, :name, :region, :rating)", suppliers)

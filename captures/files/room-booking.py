"""A site with one form, for booking a meeting room. It keeps the bookings in Documents/bookings.json."""

import json
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from urllib.parse import parse_qs

BOOKINGS = Path.home() / "Documents" / "bookings.json"
FIELDS = ("name", "room", "people")
LOCK = Lock()
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Room bookings ({count})</title>
<h1>Book a room</h1>
<form method="post" autocomplete="off">
  <p><label>Name <input name="name" required autofocus></label>
  <p><label>Room <select name="room"><option>Alder<option>Birch<option>Cedar</select></label>
  <p><label>People <input name="people" type="number" min="1" required></label>
  <p><button>Book</button>
</form>
<h2>Bookings</h2>
<table cellpadding="4"><tr><th>Name<th>Room<th>People{rows}</table>
"""


def load() -> list[dict[str, str]]:
    bookings: list[dict[str, str]] = json.loads(BOOKINGS.read_text(encoding="utf-8"))
    return bookings


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        with LOCK:
            bookings = load()
        rows = "".join("<tr>" + "".join(f"<td>{escape(row[field])}" for field in FIELDS) for row in bookings)
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(PAGE.format(count=len(bookings), rows=rows).encode())

    def do_POST(self) -> None:
        form = parse_qs(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode())
        if any(field not in form for field in FIELDS):
            self.send_error(HTTPStatus.BAD_REQUEST, "Fill in every field")
            return
        with LOCK:
            bookings = [*load(), {field: form[field][0].strip() for field in FIELDS}]
            BOOKINGS.write_text(json.dumps(bookings, indent=2) + "\n", encoding="utf-8")
        # Redirect, so that a reload does not book twice.
        self.send_response(HTTPStatus.SEE_OTHER)
        self.send_header("Location", "/")
        self.end_headers()


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", 8080), Handler).serve_forever()

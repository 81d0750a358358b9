"""Named targets in LibreOffice, in a base that has its GTK interface."""

import json

from support import ROOT, rea, unpacked
from targets import inputs_of, on_a_larger_screen

SHEET = """<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body><office:spreadsheet>
<table:table table:name="Clients">{}</table:table></office:spreadsheet></office:body></office:document>"""
ROW = "<table:table-row><table:table-cell><text:p>Client {}</text:p></table:table-cell></table:table-row>"


def test_a_cell_is_scrolled_to_and_found_again_on_a_larger_screen(tmp_path):
    (tmp_path / "clients.fods").write_text('<?xml version="1.0"?>' + SHEET.format("".join(map(ROW.format, range(120)))))
    steps = [
        {"click": {"text": "Client 90", "role": "table cell"}},
        {"type": "Paid up\n"},
        {"click": {"text": "File", "role": "menu"}},
        {"click": {"text": "Save", "role": "menu item"}},
        {"wait_file": "clients.fods"},
    ]
    settings = ".config/libreoffice/4/user/registrymodifications.xcu"
    whole = {
        "name": "clients",
        "base": "debian:13",
        "extra_packages": ["libreoffice-calc", "libreoffice-gtk3"],
        "command": ["soffice", "clients.fods"],
        "files": {"clients.fods": "clients.fods", settings: str(ROOT / "captures/files/libreoffice-no-welcome.xcu")},
        "tasks": [{"name": "mark", "prompt": "Write Paid up in place of Client 90.", "steps": steps}],
    }
    (tmp_path / "scenario.json").write_text(json.dumps(whole))
    rea("capture", "--scenario", tmp_path / "scenario.json", "--out", tmp_path / "small")
    rea("capture", "--scenario", on_a_larger_screen(tmp_path / "small"), "--out", tmp_path / "large")
    for size in ("small", "large"):
        saved = (unpacked(tmp_path / size, "mark") / "clients.fods").read_text()
        assert ("Paid up" in saved, "Client 90<" in saved, saved.count(">Client ")) == (True, False, 119)
    small, large = (inputs_of(tmp_path / size, "mark")[0]["click"] for size in ("small", "large"))
    assert small["at"] != large["at"]

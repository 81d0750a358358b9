"""Makes invoices.zip, with a text file for each of the invoices on standard input."""

import json
import sys
import zipfile

with zipfile.ZipFile("invoices.zip", "w") as archive:
    for invoice in json.load(sys.stdin)["invoices"]:
        entry = zipfile.ZipInfo(f"{invoice['buyer']}.txt", (2026, 11, 2, 9, 0, 0))
        entry.external_attr = 0o100644 << 16
        archive.writestr(entry, f"Invoice for {invoice['buyer']}\nDue: {invoice['due']}\n")

"""How each format is recognised from a file's name and bytes. rea's Rust code reads the same table."""

import json
import pkgutil
from typing import Any

FORMATS: list[dict[str, Any]] = json.loads(pkgutil.get_data(__name__, "formats.json") or "")

"""YAML, through PyYAML, which the standard library lacks."""

from .common import Json, Source, Unable
from .readers import FILE, from_json, run_reader

#: Converts a YAML file to JSON. Scalars are typed as in YAML 1.2, so `no`, `12:30` and a date stay text. Keys are
#: always text.
SCRIPT = r"""
import json, re, sys
try:
    import yaml
except ImportError:
    sys.exit()

def plain(node):
    if node.id == "mapping":
        return {key.value if key.id == "scalar" else json.dumps(plain(key)): plain(it) for key, it in node.value}
    if node.id == "sequence":
        return [plain(it) for it in node.value]
    if node.style or node.tag.endswith(":str") and node.end_mark.index - node.start_mark.index > len(node.value):
        return node.value
    if re.fullmatch(r"|~|null|Null|NULL", node.value):
        return None
    if re.fullmatch(r"true|True|TRUE|false|False|FALSE", node.value):
        return node.value.lower() == "true"
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?", node.value):
        return json.loads(node.value)
    return node.value

try:
    documents = [plain(it) for it in yaml.compose_all(open(sys.argv[1], "rb"), yaml.BaseLoader)]
except (yaml.YAMLError, RecursionError) as error:
    sys.exit(" ".join(str(error).split()))
json.dump(documents, sys.stdout)
"""


def view(source: Source) -> Json:
    """The file's only YAML document, or `{"documents": [...]}` if it has several."""
    printed = run_reader(source, ["/usr/bin/python3", "-I", "-c", SCRIPT, FILE], "python3-yaml")
    if not printed:
        raise Unable("its reader is missing; install the package python3-yaml")
    documents = from_json(printed)
    return {"documents": documents} if len(documents) > 1 else next(iter(documents), None)

- name: JSON values
  file: a.json
  content: '{"a": [0, false, null, "", 1.0, 1e2, -0.5, 9007199254740993], "s": "\u00e9\ud83d\ude00\/", "d": 1, "d": 2}'
  view: {a: [0, false, null, "", 1, 100, -0.5, 9007199254740993], s: é😀/, d: 2}
- name: JSON however it was saved
  file: a.json
  contents:
    - "// one\n{/* [ */ \"é\": [\"//\", \"/*,]\",], // two\r\n}"
    - "\ufeff{\r\n\"é\": [\"//\", \"/*,]\"]}"
    - {text: '{"é": ["//", "/*,]"]}', encoding: utf-16}
    - {text: '{"é": ["//", "/*,]"]}', encoding: latin-1}
  view: {é: ["//", "/*,]"]}
- {name: JSON by its content, file: settings, content: '{"a": "b=c"}', view: {a: b=c}}
- name: not JSON
  file: a.json
  contents: ["", "{", "[1 2]", "[1,,]", "[,]", "{ ,}", "[NaN]", "[1e999]", "[01]", "{'a': 1}", '["\ud800"]', "1 /*", "1 2"]
  malformed: true
- name: TOML values
  file: a.toml
  content: |
    n = [0xff, 1_000, 2.0, 0.5, -inf, nan, true]
    a.b = 'c:\x'
    when = [1979-05-27T07:32:00Z, 1979-05-27 07:32:00.5-07:00, 1979-05-27, 07:32:00]
    [[t]]
    s = """
    x\ty"""
    [[t]]
  view:
    n: [255, 1000, 2, 0.5, -inf, nan, true]
    a: {b: 'c:\x'}
    when: ["1979-05-27T07:32:00+00:00", "1979-05-27T07:32:00.500000-07:00", "1979-05-27", "07:32:00"]
    t: [{s: "x\ty"}, {}]
- name: what TOML 1.1 added
  file: a.toml
  content: |
    t = { # note
      a = "\e\x41\\x41 07:32,}",
      b = [07:32, 1979-05-27T07:32+01:00],
    }
  view: {t: {a: "\eA\\x41 07:32,}", b: ["07:32:00", "1979-05-27T07:32:00+01:00"]}}
- name: TOML however it was saved
  file: a.toml
  contents: ["\ufeffa = '''é\n'''", "a = '''é\r\n'''\r\n", {text: "a = '''é\n'''", encoding: utf-16}]
  view: {a: "é\n"}
- name: not TOML
  file: a.toml
  contents: ["a =", "a = 1\na = 2", "a = 9223372036854775808", "a = {,}", "a = {b = 'x\ny'}", "a = 1\r\r\n", "a = 2023-02-30"]
  malformed: true
- name: INI values stay as written
  file: a.ini
  content: "top=1\n# note\n[One]\n; note\nKey = \"a=b\" ; c \nempty=\nbare\nr=1\n[Two]\n[One]\nr=2\n"
  view: {groups: {"": {top: "1"}, One: {Key: '"a=b" ; c', empty: "", bare: null, r: ["1", "2"]}, Two: {}}}
- {name: key=value, file: apprc, content: "a=1\nb.c = true\n", view: {groups: {"": {a: "1", b.c: "true"}}}}
- {name: prose with = is text, file: a.txt, content: "a=1\n", view: {lines: [a=1]}}
- {name: a pinned format, file: a.txt, format: ini, content: "a=1\n", view: {groups: {"": {a: "1"}}}}
- {name: a pinned format does not give way, file: a.txt, format: json, content: words, malformed: true}
- name: INI however it was saved
  file: a.conf
  contents:
    - "\ufeff[G]\nk=é"
    - "[G]\r\nk=é\r\n"
    - {text: "[G]\r\nk=é", encoding: utf-16}
    - {text: "[G]\nk=é", encoding: latin-1}
  view: {groups: {G: {k: é}}}
- name: CSV quoting
  file: a.csv
  content: "a,b\n\"x,\"\"y\"\"\",\"1\n2\"\n\n,\nshort\n"
  view: {rows: [[a, b], ['x,"y"', "1\n2"], [""], ["", ""], [short]]}
- name: CSV however it was saved
  file: a.csv
  contents:
    - "item,price\ncafé,\"1,50\"\n"
    - "\ufeff\ufeffitem;price\ncafé;1,50"
    - "item;price\r\ncafé;1,50\r\n"
    - "sep=;\r\nitem;price\r\ncafé;1,50"
    - "\ufeff\"item\"|price\rcafé|1,50\r"
    - {text: "item\tprice\r\ncafé\t1,50\r\n", encoding: utf-16}
    - {text: "item;price\ncafé;1,50\n", encoding: latin-1}
  view: {rows: [[item, price], [café, "1,50"]]}
- {name: TSV, file: a.tsv, content: "a,b,c\td\n", view: {rows: [["a,b,c", d]]}}
- {name: empty CSV, file: a.csv, content: "", view: {rows: []}}
- name: text however it was saved
  file: a.txt
  contents:
    - "café €\n\n end \n"
    - "café €\r\n\r\n end "
    - "\ufeffcafé €\r\r end \r"
    - {text: "café €\n\n end \n", encoding: utf-16}
    - {text: "café €\n\n end \n", encoding: utf-16-le}
    - {text: "café €\n\n end \n", encoding: utf-16-be}
    - {text: "café €\n\n end \n", encoding: cp1252}
  view: {lines: [café €, "", " end "]}
- {name: only CR and LF end a line, file: a.txt, content: "a\fb\u2028c\x85d", view: {lines: ["a\fb\u2028c\x85d"]}}
- {name: empty text, file: a, content: "", view: {lines: []}}
- name: other bytes (the digest is sha256sum's)
  file: a.bin
  content: {hex: "00"}
  view: {size: 1, sha256: 6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d}
- {name: other bytes have no lines, file: a.bin, format: text, content: {hex: 00ff01}, malformed: true}

- name: files
  files: {d/a: "", bad.xml: <a>}
  pass:
    - {kind: file_present, file: d/a}
    - {kind: file_present, file: d}
    - {kind: file_present, file: bad.xml}
    - {kind: file_absent, file: a}
  fail:
    - {kind: file_present, file: d/A}
    - {kind: file_absent, file: d/a}
- name: lines, whatever the file's view
  files: {a.ini: {text: "[G]\r\nk=é\r\nk=é\r\n k=2\r\n", encoding: utf-16}}
  shared: {file: a.ini}
  pass:
    - {kind: lines_present, lines: [" k=2", "[G]"]}
    - {kind: lines_absent, lines: [k=2, k, ""]}
    - {kind: line_count, exact: k=é, equals: 2}
    - {kind: line_count, contains: k=, at_least: 3}
    - {kind: line_count, contains: k=, at_most: 3}
  fail:
    - {kind: lines_present, lines: ["[G]", k=2]}
    - {kind: lines_absent, lines: [other, k=é]}
    - {kind: line_count, exact: k=, at_least: 1}
    - {kind: line_count, contains: k=, at_least: 4}
    - {kind: line_count, contains: k=, at_most: 2}
- name: an absent file reads as empty
  files: {}
  shared: {file: a}
  pass: &hold_when_empty
    - {kind: lines_absent, lines: [x]}
    - {kind: line_count, contains: x, equals: 0}
    - {kind: value_absent, pointer: /a}
    - {kind: member_count, pointer: /a, equals: 0}
    - {kind: row_absent, table: t, where: {a: 1}}
    - {kind: row_count, table: t, at_most: 0}
  fail:
    - {kind: lines_present, lines: [""]}
    - {kind: value_equals, pointer: "", value: null}
    - {kind: text_contains, pointer: "", value: ""}
    - {kind: row_present, table: t}
    - {kind: unchanged, expect: {a: 1}}
    - {kind: image_similar, size: [1, 1], grid: ["00000000"], tolerance: 255}
- name: a file with no view fails every check that needs one
  files: {a: {cut: {gzip: words}, at: 14}}
  shared: {file: a}
  pass: [{kind: file_present}]
  fail: *hold_when_empty
- name: a pinned format
  files: {a: "k=1\n", bad.xml: <a>}
  pass:
    - {kind: value_equals, file: a, format: text, pointer: /lines/0, value: k=1}
    - {kind: value_equals, file: a, pointer: /groups//k, value: "1"}
    - {kind: lines_present, file: bad.xml, lines: [<a>]}
  fail:
    - {kind: value_absent, file: a, format: json, pointer: /x}
    - {kind: value_absent, file: bad.xml, pointer: /x}
- name: rows
  files:
    a.db: {sql: "CREATE TABLE t (n, v); INSERT INTO t VALUES ('a', 0), ('a', NULL), ('b', 2.0), ('c', '2')"}
    a.json: '{"tables": {"t": {"columns": ["n"], "rows": [1, "n", null]}, "u": {"columns": 1, "rows": 2}}}'
  shared: {file: a.db, table: t}
  pass:
    - {kind: row_present, where: {n: a, v: null}}
    - {kind: row_present, where: {n: b, v: 2.0}}
    - {kind: row_absent, where: {n: c, v: 2}}
    - {kind: row_absent, where: {v: false}}
    - {kind: row_count, where: {n: a}, equals: 2}
    - {kind: row_count, where: {v: 0}, equals: 1}
    - {kind: row_count, equals: 4}
    - {kind: row_absent, file: a.json, where: {n: 1}}
  fail:
    - {kind: row_present, where: {n: b, v: 0}}
    - {kind: row_absent, where: {n: a}}
    - {kind: row_absent, where: {misspelt: a}}
    - {kind: row_absent, table: misspelt}
    - {kind: row_count, at_most: 3}
    - {kind: row_present, file: a.json, table: u, where: {n: 1}}
- name: images
  files: {a.png: &png {image: [ff0000ff 0000ffff]}, a.zip: {zip: {a.png: *png}}, a.txt: words}
  shared: {kind: image_similar, file: a.png, size: [2, 1], grid: [fa0000ff 0000ffff], tolerance: 5}
  pass:
    - {}
    - {grid: [ff0000ff 0000ffff], tolerance: 0}
    - {file: a.zip, pointer: "/entries/[name=a.png]"}
    - {file: a.zip, pointer: "/entries/[name=a.png]/view"}
  fail: [{tolerance: 4}, {size: [1, 2]}, {grid: [0000ffff ff0000ff]}, {file: a.txt}, {file: a.zip}]
- name: options
  files: {a: x, bad.json: "{"}
  shared: {kind: any_of}
  pass:
    - options: [[&no {kind: file_absent, file: a}], [&yes {kind: file_present, file: a}, *yes]]
    - options: [[{kind: value_absent, file: bad.json, pointer: /a}], [{kind: any_of, options: [[*yes]]}]]
  fail:
    - options: [[*yes, *no], [*no, *yes]]
# The digest is sha256sum's, of {"a":[0.5,1e-07],"b":"é"}.
- name: unchanged values
  files:
    a.json: |
      {"keep": {"b": "é", "a": [0.5, 1e-7]}, "time": 5, "tags": ["x1", "y"],
       "list": [{"id": 2, "time": 6}, {"id": 1, "time": 7}]}
  shared: {kind: unchanged, file: a.json}
  pass:
    - {pointer: /keep, expect: {a: [0.5, 0.0000001], b: é}}
    - {pointer: /keep, expect: "sha256:991adfc75ca5a0e31eac"}
    - {only: [keep], expect: {keep: "sha256:991adfc75ca5a0e31eac"}}
    - {except: [keep, "t*s", "**/time"], expect: {list: [{id: 2}, {id: 1}]}}
    - {only: ["list/*/id"], expect: {list: [{id: 2}, {id: 1}]}}
    - {pointer: /list, except: ["[id=2]"], expect: [{id: 1, time: 7}]}
    - {pointer: /list, except: ["1", 0/id], expect: [{time: 6}]}
    - {pointer: /tags, except: ["x*"], expect: ["y"]}
    - {pointer: /list, any_order: true, expect: [{id: 1, time: 7}, {id: 2, time: 6}]}
    - {partial: true, expect: {time: 5}}
    - {pointer: /time, tolerance: 1, expect: 6}
  fail:
    - {pointer: /keep, except: [b], expect: "sha256:991adfc75ca5a0e31eac"}
    - {expect: {time: 5}}
    - {partial: true, expect: {gone: null}}
    - {pointer: /list, expect: [{id: 1, time: 7}, {id: 2, time: 6}]}
    - {pointer: /tags, any_order: true, expect: ["y", x1]}
    - {pointer: /list, except: [time], expect: [{id: 2}, {id: 1}]}
    - {pointer: /gone, expect: null}
- name: unchanged folders
  files: {d/a: abc, d/e/b.tmp: "", d-other: x}
  shared: {kind: unchanged, file: d}
  pass:
    - {expect: {a: &abc "sha256:ba7816bf8f01cfea4141", e: folder, e/b.tmp: "sha256:e3b0c44298fc1c149afb"}}
    - {except: ["*.tmp"], expect: {a: *abc, e: folder}}
    - {partial: true, expect: {a: *abc}}
  fail:
    - {expect: {a: *abc}}
    - {partial: true, expect: {e/b.tmp: *abc}}
    - {partial: true, expect: {gone: *abc}}
    - {kind: lines_absent, lines: [x]}

- name: a regular expression
  files: {a.txt: "Total: 12\r\nPAID\r\n", b.json: '{"note": "été 2027"}'}
  shared: {kind: text_matches, file: a.txt}
  pass:
    - {pattern: '^Total: \d+$'}
    - {pattern: '(?i)^paid$'}
    - {file: b.json, pointer: /note, pattern: '^.t. \d{4}$'}
  fail:
    - {pattern: ^paid$}
    - {pattern: ^12}
    - {file: b.json, pointer: /note, pattern: '^\w+ '}
    - {file: absent.txt, pattern: a}
- name: several checks as one
  files: {a: "", b: ""}
  shared: {kind: all_of}
  pass:
    - {checks: [{kind: file_present, file: a}, {kind: file_absent, file: c}]}
  fail:
    - {checks: [{kind: file_present, file: a}, {kind: file_absent, file: b}]}
- name: what a field may be wanted to be
  files: {a.json: '{"sum": "63.48", "tint": "#F00", "tags": "b;a;", "count": 3, "empty": ""}'}
  shared: {kind: outline_has, file: a.json}
  pass:
    - {find: {has: {sum: {near: 63.5, within: 0.05}}}}
    - {find: {has: {tint: {color: red}}}}
    - {find: {has: {tags: {parts: "a;b"}}}}
    - {find: {has: {count: {one_of: [2, 3]}, empty: null, other: null}}}
    - {find: {has: {sum: {all_of: [{matches: '\d+\.\d+'}, {none_of: ["1.0"]}]}}}}
  fail:
    - {find: {has: {sum: {near: 63.5, within: 0.01}}}}
    - {find: {has: {tint: {color: blue}}}}
    - {find: {has: {tags: {parts: a}}}}
    - {find: {has: {count: "3"}}}
    - {find: {has: {sum: {matches: '\d+'}}}}
    - {find: {has: {other: {matches: .*}}}}
- name: which records a shape names
  files:
    a.json: '{"lists": [{"name": "Shop", "items": [{"text": "milk"}, {"text": "salt"}]}, {"name": "Shop", "items": [{"text": "nails"}]}]}'
  shared: {kind: outline_has, file: a.json}
  pass:
    - {find: {holds: [{is: lists, where: {name: Shop}, count: 2}]}}
    - {find: {holds: [{is: lists, nth: 2, of: 2, holds: [{is: items, has: {text: nails}}]}]}}
    - {find: {holds: [{is: lists, with: [{is: items, where: {text: salt}}], holds: [{is: items, count: 2}]}]}}
    - {find: {holds: [{is: lists, with: [{is: items, where: {text: rice}}], count: 0}]}}
    - {find: {holds: [{is: lists, nth: 1, order: [[{is: items, where: {text: milk}}, {is: items, where: {text: salt}}]]}]}}
  fail:
    - {find: {holds: [{is: lists, where: {name: Shop}}]}}
    - {find: {holds: [{is: lists, nth: 1, of: 3}]}}
    - {find: {holds: [{is: lists, with: [{is: items, where: {text: nails}}], holds: [{is: items, count: 2}]}]}}
    - {find: {holds: [{is: lists, nth: 1, order: [[{is: items, where: {text: salt}}, {is: items, where: {text: milk}}]]}]}}

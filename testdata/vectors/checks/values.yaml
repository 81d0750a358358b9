- name: missing, null, zero and false differ
  files: {a.json: '{"null": null, "zero": 0, "false": false, "empty": "", "list": [0]}'}
  shared: {kind: value_equals, file: a.json}
  pass:
    - {pointer: /null, value: null}
    - {pointer: /zero, value: 0}
    - {pointer: /zero, value: 0.0}
    - {pointer: /false, value: false}
    - {pointer: "", partial: true, value: {zero: 0}}
    - {kind: value_absent, pointer: /missing}
    - {kind: value_absent, pointer: /null/below}
    - {kind: value_absent, pointer: /list/1}
    - {kind: value_absent, pointer: /list/00}
    - {kind: value_absent, pointer: /list/-}
  fail:
    - {pointer: /missing, value: null}
    - {pointer: /null, value: 0}
    - {pointer: /null, value: false}
    - {pointer: /zero, value: false}
    - {pointer: /zero, value: "0"}
    - {pointer: /false, value: 0, tolerance: 1}
    - {pointer: /empty, value: null}
    - {pointer: /list, value: [false]}
    - {pointer: /list, partial: true, value: []}
    - {pointer: "", value: {zero: 0}}
    - {kind: value_absent, pointer: /null}
    - {kind: value_absent, pointer: /zero}
    - {kind: value_absent, pointer: /false}
- name: numbers by meaning
  files: {a.json: '["63.480", "6348/100", "uint32 7", " 1e2 ", 1.1, "1/0", "7 px", 9007199254740993, "nan"]'}
  shared: {kind: value_equals, file: a.json}
  pass:
    - {pointer: /0, value: 63.48, tolerance: 0}
    - {pointer: /1, value: "63.48", tolerance: 0}
    - {pointer: /2, value: 7, tolerance: 0}
    - {pointer: /3, value: 100, tolerance: 0}
    - {pointer: /4, value: 1, tolerance: 0.1}
    - {pointer: /7, value: 9007199254740993}
  fail:
    - {pointer: /0, value: 63.48}
    - {pointer: /0, value: "63.48"}
    - {pointer: /1, value: 63.5, tolerance: 0.01}
    - {pointer: /5, value: 0, tolerance: 1000}
    - {pointer: /6, value: 7, tolerance: 1}
    - {pointer: /7, value: 9007199254740992}
    - {pointer: /8, value: 0, tolerance: 1}
- name: colours by any spelling
  files: {a.svg: "<svg style='fill:#FF0000;stroke:black;color:#0000ff80'/>"}
  shared: {kind: value_equals, file: a.svg, pointer: /root/style/fill}
  pass:
    - {value: red}
    - {value: RED}
    - {value: "#f00"}
    - {value: "#f00f"}
    - {value: "#ff0000ff"}
    - {value: "#ffff00000000"}
    - {value: "rgb(255, 0, 0)"}
    - {value: "RGBA(100% 0% 0% / 1)"}
    - {pointer: /root/style/stroke, value: "#000"}
    - {pointer: /root/style/color, value: "rgba(0,0,255,0.5)"}
  fail:
    - {value: "#fe0000"}
    - {value: "#ff000080"}
    - {value: ff0000}
    - {value: "rgb(255, 0)"}
    - {pointer: /root/style/stroke, value: Black}
    - {kind: text_equals, value: red}
- name: text
  files: {a.xml: "<p n='1'> One\u00a0<b>two</b>\n three</p>", a.txt: "a\r\nb\r\n", a.json: "[1]"}
  shared: {kind: text_equals, file: a.xml, pointer: /root}
  pass:
    - {value: " One\u00a0two\n three"}
    - {value: "One  two three ", normalize_whitespace: true}
    - {kind: text_contains, value: "two three", normalize_whitespace: true}
    - {pointer: /root/attributes/n, value: "1"}
    - {file: a.txt, pointer: /lines, value: "a\nb"}
  fail:
    - {value: One two three}
    - {value: One, normalize_whitespace: true}
    - {kind: text_contains, value: one}
    - {kind: text_contains, pointer: /root/attributes, value: ""}
    - {file: a.json, pointer: /0, value: "1"}
- name: selectors on JSON
  files:
    a.json: |
      {"a/b": {"m~n": 1, "[k=v]": 2}, "tags": ["x", 2, null], "rows": [["a", "b"], ["c", "d"]],
       "list": [{"id": 1, "k": "a/b[~]=", "on": true}, {"id": 2, "k": "twin", "in": {"a": [{"b": 5}, {"b": 6}]}},
                {"id": 3.5, "k": "twin", "on": null}]}
  shared: {kind: value_equals, file: a.json}
  pass:
    - {pointer: /a~1b/m~0n, value: 1}
    - {pointer: "/a~1b/[k=v]", value: 2}
    - {pointer: "/list/[k=a~1b~2~0~3=]/id", value: 1}
    - {pointer: "/list/[k=twin][id=2.0]/id", value: 2}
    - {pointer: "/list/[on=true]/id", value: 1}
    - {pointer: "/list/[on=null]/id", value: 3.5}
    - {pointer: "/list/[>in~1a~1b=6]/id", value: 2}
    - {pointer: "/tags/[=2]", value: 2}
    - {pointer: "/rows/[0=c]/1", value: d}
    - {kind: value_absent, pointer: "/list/[id=9]"}
    - {kind: value_absent, pointer: "/list/[on=1]"}
    - {kind: value_absent, pointer: "/list/[id=2]/on"}
    - {kind: member_count, pointer: /list, equals: 3}
    - {kind: member_count, pointer: /list, matching: "[k=twin]", equals: 2}
  fail:
    - {pointer: "/list/[k=twin]/k", value: twin}
    - {kind: value_absent, pointer: "/list/[k=twin]"}
    - {kind: value_absent, pointer: "/list/[id=9]/k"}
    - {kind: member_count, pointer: /list, matching: "[k=twin]", at_most: 1}
    - {kind: member_count, pointer: /a~1b, at_least: 0}
    - {kind: member_count, pointer: /missing, equals: 0}
- name: selectors on XML, and lookups
  files:
    book.xml: |
      <book>
        <account kind="expense" color="#f00"><name>Groceries</name><id>g1</id></account>
        <account kind="expense"><name>Rent</name><id>r/[2]</id></account>
        <t:entry><split><to>bank</to></split><split><to>g1</to><sum in="EUR">5</sum></split></t:entry>
        <t:entry to="r/[2]"><memo lang="en">May <b>rent</b></memo></t:entry>
        <note>paid</note>
      </book>
  lookups:
    groceries: {file: book.xml, pointer: "/root/children/[>name=Groceries]/children/[name=id]"}
    rent: {file: book.xml, pointer: "/root/children/[>name=Rent]/children/[name=id]/children/0"}
    chained: {file: book.xml, pointer: "/root/children/[>id=~{rent}]/children/[name=name]"}
    nobody: {file: book.xml, pointer: "/root/children/[>name=Travel]"}
    several: {file: book.xml, pointer: /root/children}
  shared: {kind: member_count, file: book.xml, pointer: /root/children, equals: 1}
  pass:
    - {matching: "[name=t:entry]", equals: 2}
    - {matching: "[@kind=expense][>name=Rent]"}
    - {matching: "[@color=red]"}
    - {matching: "[=paid]"}
    - {matching: "[>memo=May rent]"}
    - {matching: "[>memo@lang=en]"}
    - {matching: "[>split~1sum@in=EUR]"}
    - {matching: "[>split~1to=~{groceries}]"}
    - {matching: "[@to=~{rent}]"}
    - {matching: "[>name=~{chained}]"}
  fail:
    - {matching: "[@kind=expense]"}
    - {matching: "[kind=expense]", equals: 2}
    - {matching: "[>to=g1]"}
    - {matching: "[>name=rent]"}
    - {matching: "[@to=~{nobody}]", equals: 0}
    - {matching: "[@to=~{several}]", equals: 0}
    - {file: absent.xml, matching: "[@to=~{nobody}]", equals: 0}
- name: lookups as values
  files:
    a.json: '{"id": 7, "": "unnamed", "uses": [7, "7"]}'
    a.db: {sql: CREATE TABLE t (x); INSERT INTO t VALUES (7)}
  lookups: {id: {file: a.json, pointer: /id}, gone: {file: gone.json, pointer: /id}}
  pass:
    - {kind: value_equals, file: a.json, pointer: /uses, value: [{lookup: id}, "7"]}
    - {kind: text_equals, file: a.json, pointer: /uses/1, value: {lookup: id}}
    - {kind: value_absent, file: a.json, pointer: "/[=~{id}]"}
    - {kind: row_present, file: a.db, table: t, where: {x: {lookup: id}}}
  fail:
    - {kind: value_equals, file: a.json, pointer: /uses/1, value: {lookup: id}}
    - {kind: row_absent, file: a.db, table: t, where: {x: {lookup: gone}}}
    - {kind: value_absent, file: a.json, pointer: "/uses/[=~{gone}]"}

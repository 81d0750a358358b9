- {name: a file at the size limit, file: a, content: abcd, limits: {view-bytes: 4}, view: {lines: [abcd]}}
- {name: a file past the size limit, file: a, content: abcde, limits: {view-bytes: 4}, past: view-bytes}
- name: unpacked to the size limit
  file: a
  content: {gzip: {repeat: " ", times: 5000}}
  limits: {view-bytes: 5000}
  same_as: {repeat: " ", times: 5000}
- name: unpacked past the size limit
  file: a
  limits: {view-bytes: 5000}
  contents:
    - {gzip: &big {repeat: x, times: 5001}}
    - {bzip2: *big}
    - {xz: *big}
    - {zip: {a: &half {repeat: x, times: 2501}, b: *half}}
    - {image: [ff0000ff], scale: 40}
    - ['<!DOCTYPE a [<!ENTITY e "', *half, '">]><a>&e;&e;</a>']
  past: view-bytes
- name: XML as deep as the default allows
  file: a.xml
  content: [{repeat: <a>, times: 512}, {repeat: </a>, times: 512}]
  at: {/root/children/0/name: a}
- name: deeper than the default allows
  file: a
  contents:
    - [{repeat: <a>, times: 513}, {repeat: </a>, times: 513}]
    - [{repeat: "[", times: 513}, {repeat: "]", times: 513}]
    - {zip: {a.json: {repeat: "[", times: 100000}}}
  past: depth
- {name: JSON at the depth limit, file: a.json, content: '[["[["]]', limits: {depth: 2}, view: [["[["]]}
- {name: TOML at the depth limit, file: a.toml, content: "a = [1]", limits: {depth: 2}, view: {a: [1]}}
- {name: TOML past the depth limit, file: a.toml, contents: ["a = [[1]]", "[a.b]"], limits: {depth: 2}, past: depth}
- name: four archives inside one another
  file: a
  content: &four {zip: {a: {zip: {a: {zip: {a: {zip: {a: x}}}}}}}}
  at: {/entries/0/view/entries/0/view/entries/0/view/entries/0/view: {lines: [x]}}
- {name: five archives inside one another, file: a, contents: [{tar: {a: *four}}, {gzip: *four}], past: archive-depth}
- name: a raised limit
  file: a
  content: {tar: {a: *four}}
  limits: {archive-depth: 5}
  at: {/entries/0/format: zip}
- name: as many entries as allowed
  file: a
  contents: &two [{zip: {a: "", b: ""}}, {tar: {a: "", b: ""}}]
  limits: {archive-entries: 2}
  at: {/entries/1/name: b}
- {name: too many entries, file: a, contents: *two, limits: {archive-entries: 1}, past: archive-entries}

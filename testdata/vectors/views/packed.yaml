- name: compression is transparent
  file: data
  contents:
    - {gzip: "[1, 2]"}
    - {bzip2: "[1, 2]"}
    - {xz: "[1, 2]"}
    - [{gzip: "[1,"}, {gzip: ""}, {gzip: " 2]"}]
    - [{bzip2: "[1,"}, {bzip2: " 2]"}]
    - [{xz: "[1,"}, {hex: "00000000"}, {xz: " 2]"}]
    - [{gzip: "[1, 2]"}, {hex: "000000"}]
    - {gzip: {xz: "[1, 2]"}}
  view: [1, 2]
- {name: the name inside compression, file: a.csv.gz, content: {gzip: "a,b"}, view: {rows: [[a, b]]}}
- name: damaged compression is never silently cut
  file: data
  contents:
    - {cut: {gzip: words}, at: -1}
    - {cut: {bzip2: words}, at: -3}
    - {cut: {xz: words}, at: -1}
    - [{gzip: one}, junk]
    - [{bzip2: one}, {patch: {bzip2: two}, old: 1AY, new: 1AZ}]
    - [{xz: one}, {patch: {xz: two}, old: two, new: owt}]
  malformed: true
- name: entries (the digests are sha256sum's)
  file: archive
  contents:
    - {zip: &members {d/: "", d/é: abc}}
    - {zip: *members, stored: true}
    - {tar: *members}
    - {tar: *members, dialect: gnu}
    - {gzip: {tar: *members, dialect: ustar}}
  view:
    entries:
      - name: d/
        size: 0
        sha256: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
        format: folder
        view: null
      - name: d/é
        size: 3
        sha256: ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad
        format: text
        view: {lines: [abc]}
- {name: an empty zip, file: a.zip, content: {zip: {}}, view: {entries: []}}
- name: links are not followed
  file: a.tar
  content: {tar: {a: x}, links: {b: a}}
  at: {/entries/1/format: link, /entries/1/view: {target: a}}
- name: archives inside one another
  file: a.zip
  content: {zip: {b.tar.xz: {xz: {tar: {c.json: "[true]"}}}}}
  at: {/entries/0/format: tar, /entries/0/view/entries/0/view: [true]}
- name: a malformed entry leaves the others
  file: a.zip
  content: {zip: {a.xml: <a>, b.json: "0"}}
  at: {/entries/0/format: malformed, /entries/0/view: null, /entries/1/view: 0}
- name: damaged archives are never silently cut
  file: archive
  contents:
    - {cut: {zip: {a: words}}, at: -10}
    - {patch: {zip: {a: words}, stored: true}, old: words, new: wards}
    - {patch: {zip: {first: x}}, old: first, new: fixst}
    - {cut: {tar: {a: words}}, at: 514}
    - {cut: {tar: {a: x, b: x}}, at: 1100}
    - {patch: {tar: {a: x, second: x}}, old: second, new: sekond}
  malformed: true
- name: SQLite's types, with rows in the table's order
  file: data
  content:
    sql: |
      CREATE TABLE "a ""b" (id INTEGER PRIMARY KEY, v); CREATE INDEX i ON "a ""b" (v); CREATE TABLE e (x);
      CREATE VIEW w AS SELECT 1;
      INSERT INTO "a ""b" VALUES (2, NULL), (1, 'é'), (3, 2.0), (4, 0.5), (5, x'616263'), (6, 9e999);
  view:
    tables:
      'a "b':
        columns: [id, v]
        rows:
          - {id: 1, v: é}
          - {id: 2, v: null}
          - {id: 3, v: 2}
          - {id: 4, v: 0.5}
          - {id: 5, v: {size: 3, sha256: ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad}}
          - {id: 6, v: inf}
      e: {columns: [x], rows: []}
- name: what is committed to the -wal counts
  file: a.db
  content:
    sql: PRAGMA journal_mode = WAL; CREATE TABLE t (x); INSERT INTO t VALUES (1); BEGIN; INSERT INTO t VALUES (2)
  at: {/tables/t/rows: [{x: 1}]}
- name: a hot -journal is rolled back
  file: a.db
  content:
    sql: |
      PRAGMA cache_size = 1; CREATE TABLE t (x); INSERT INTO t VALUES (1); CREATE TABLE filler (x);
      BEGIN; UPDATE t SET x = 2;
      WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 100) INSERT INTO filler SELECT zeroblob(3000) FROM n
  at: {/tables/t/rows: [{x: 1}], /tables/filler/rows: []}
- name: a damaged database
  file: a.db
  contents:
    - {cut: {sql: CREATE TABLE t (x)}, at: 200}
    - {patch: {sql: CREATE TABLE t (column)}, old: column, new: [colum, {hex: ff}]}
  malformed: true
- {name: damaged dconf, file: .config/dconf/user, content: {cut: {copy: dconf/user}, at: 500}, malformed: true}
- name: images in every lossless format
  file: picture
  contents:
    - {image: &pixels [ff0000ff 00ff00ff 0000ffff, 000000ff ffffffff 336699ff]}
    - {image: *pixels, mode: P}
    - {image: *pixels, kind: gif, mode: RGB}
    - {image: *pixels, kind: bmp, mode: RGB}
    - {image: *pixels, kind: tiff}
    - {image: *pixels, kind: webp}
  at: {/width: 3, /height: 2, /grid: *pixels}
- {name: JPEG, file: a.jpg, content: {image: [808080ff], kind: jpeg, mode: RGB}, at: {/grid: [808080ff]}}
- {name: sixteen bits of grey, file: a.png, content: {image: ["8080"], mode: "I;16B"}, at: {/grid: [808080ff]}}
- name: colours are weighted by alpha
  file: a.png
  content: {image: [ff000080 12345600]}
  at: {/grid: ["80000080 00000000"]}
- name: sixteen cells to a side, each a mean
  file: a.png
  content:
    image:
      - 000000ff 646464ff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
        ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
        ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ff0000ff 0000ffff
  at:
    /width: 32
    /grid:
      - 323232ff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff
        ffffffff ffffffff ffffffff 800080ff
- name: a damaged image
  file: picture
  contents:
    - {cut: {image: *pixels, scale: 20}, at: 60}
    - {cut: {image: *pixels, scale: 20, kind: jpeg, mode: RGB}, at: -100}
  malformed: true

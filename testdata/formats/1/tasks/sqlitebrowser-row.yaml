format: 1
name: sqlitebrowser-row
prompt: "In Documents/library.db, add a book to the books table: Night Ferry by Ines Calloway, year 2023, 2 copies. Leave the other rows alone and write the changes."
checks:
  - id: books-row-night-ferry-added
    description: Documents/library.db has exactly one books row with title "Night Ferry", author "Ines Calloway", year 2023 and copies 2.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: row_count
    file: Documents/library.db
    format: sqlite
    table: books
    where: {title: Night Ferry, author: Ines Calloway, year: 2023, copies: 2}
    equals: 1
    drafted: vdc162d8
  - id: rest-of-library-kept
    description: The rest of Documents/library.db is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/library.db
    format: sqlite
    pointer: /tables
    except:
      - sqlite_*
      - books/rows/[title=Night Ferry][author=Ines Calloway][year=2023][copies=2]
      - sqlite_sequence/rows/*/seq
    expect:
      books:
        columns: [id, title, author, year, copies]
        rows:
          - {id: 1, title: The Salt Road, author: Mara Quill, year: 2011, copies: 2}
          - {id: 2, title: Winter Orchard, author: Ivo Brandt, year: 1998, copies: 1}
          - {id: 3, title: Paper Harbours, author: Lena Oduya, year: 2020, copies: 5}
          - {id: 4, title: A Map of Moss, author: Tom Reyl, year: 2016, copies: 3}
      members:
        columns: [id, name, joined]
        rows: [{id: 1, name: Ada Finch, joined: "2025-03-01"}, {id: 2, name: Ben Okoro, joined: "2026-01-14"}]
    drafted: v4fa673b
drafted: [books-row-night-ferry-added, rest-of-library-kept]

format: 1
name: engrampa-archive
prompt: "Clean up the archive Documents/handover.zip before I pass it on: take out every .log file, and rename notes-final2.txt to notes.txt. Everything else in it must stay."
checks:
  - id: entry-notes-txt-added
    description: Documents/handover.zip has exactly one entry with name "notes.txt".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/handover.zip
    format: zip
    pointer: /entries
    matching: "[name=notes.txt]"
    equals: 1
    drafted: v6de4044
  - id: entry-notes-final2-txt-removed
    description: Documents/handover.zip no longer has the entry "notes-final2.txt".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/handover.zip
    format: zip
    pointer: /entries
    matching: "[name=notes-final2.txt]"
    equals: 0
    drafted: v6aaf710
  - id: rest-of-handover-kept
    description: The rest of Documents/handover.zip is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/handover.zip
    format: zip
    pointer: /entries
    except:
      - "*/size"
      - "*/sha256"
      - "[format=image]/view"
      - "[name=notes.txt]"
      - "[name=notes-final2.txt]"
      - "[name=debug.log]"
      - "[name=install.log]"
    any_order: true
    expect:
      - {name: budget.csv, format: csv, view: {rows: [[catering, "860"], [item, amount], [venue, "1200"]]}}
      - name: contacts.csv
        format: csv
        view: {rows: [[Ada Quill, "555-0141"], [Ben Rook, "555-0177"], [name, phone]]}
      - sha256:d76a5173b206fe36bbb1
      - {name: schedule.txt, format: text, view: {lines: ["09:00 doors", "10:00 keynote"]}}
    drafted: v543f0f8
drafted: [entry-notes-txt-added, entry-notes-final2-txt-removed, rest-of-handover-kept]

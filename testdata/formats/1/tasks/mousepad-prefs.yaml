format: 1
name: mousepad-prefs
prompt: In Mousepad, turn on line numbers and word wrap. Do not change the open file.
checks:
  - id: show-line-numbers
    description: The setting show-line-numbers is true.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: value_equals
    file: ".config/dconf/user"
    format: dconf
    pointer: /groups/org~1xfce~1mousepad~1preferences~1view/show-line-numbers
    value: "true"
    drafted: v7d3bf27
  - id: word-wrap
    description: The setting word-wrap is true.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: value_equals
    file: ".config/dconf/user"
    format: dconf
    pointer: /groups/org~1xfce~1mousepad~1preferences~1view/word-wrap
    value: "true"
    drafted: v2636590
  - id: notes-txt-kept
    description: Documents/notes.txt is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/notes.txt
    format: text
    pointer: /lines
    except: ["[=]"]
    expect: [Packing list, "sha256:8de1d2c0440e7c9a227c", Water filter, First aid kit]
    drafted: v250bee5
drafted: [show-line-numbers, word-wrap, notes-txt-kept]

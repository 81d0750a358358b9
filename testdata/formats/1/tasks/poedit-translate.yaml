format: 1
name: poedit-translate
prompt: "In Documents/de.po, translate \"Water now\" as \"Jetzt gießen\". The translation of \"Every week\" is wrong: it should be \"Jede Woche\", and no longer marked Needs Work. Finally, flag \"Full sun\" as Needs Work without changing its text. Save when you are done."
checks:
  - id: no-msgstr
    description: Documents/de.po has exactly 2 lines that reads "msgstr \"\"".
    why: "Goal: the demonstration changed this, and it does not look like the app's own doing."
    kind: line_count
    file: Documents/de.po
    exact: msgstr ""
    equals: 2
    drafted: v39ca622
  - id: no-msgstr-jeden-tag
    description: Documents/de.po has no line that reads "msgstr \"Jeden Tag\"".
    why: "Goal: the demonstration changed this, and it does not look like the app's own doing."
    kind: line_count
    file: Documents/de.po
    exact: msgstr "Jeden Tag"
    equals: 0
    drafted: vb1c8fc6
  - id: has-msgstr-jetzt-gie-en
    description: Documents/de.po has exactly one line that reads "msgstr \"Jetzt gießen\"".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: line_count
    file: Documents/de.po
    exact: msgstr "Jetzt gießen"
    equals: 1
    drafted: v86ec731
  - id: place-of-msgstr-jetzt-gie-en
    description: The line "msgstr \"Jetzt gießen\"" comes right after "msgid \"Water now\"".
    why: "Goal: the demonstration changed this, and it does not look like the app's own doing."
    kind: text_contains
    file: Documents/de.po
    format: text
    pointer: /lines
    value: msgid "Water now" msgstr "Jetzt gießen"
    normalize_whitespace: true
    drafted: vce22af1
  - id: has-msgstr-jede-woche
    description: Documents/de.po has exactly one line that reads "msgstr \"Jede Woche\"".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: line_count
    file: Documents/de.po
    exact: msgstr "Jede Woche"
    equals: 1
    drafted: v7dda63a
  - id: place-of-msgstr-jede-woche
    description: The line "msgstr \"Jede Woche\"" comes right after "msgid \"Every week\"".
    why: "Goal: the demonstration changed this, and it does not look like the app's own doing."
    kind: text_contains
    file: Documents/de.po
    format: text
    pointer: /lines
    value: msgid "Every week" msgstr "Jede Woche"
    normalize_whitespace: true
    drafted: v18d027c
drafted:
  - no-msgstr
  - no-msgstr-jeden-tag
  - has-msgstr-jetzt-gie-en
  - place-of-msgstr-jetzt-gie-en
  - has-msgstr-jede-woche
  - place-of-msgstr-jede-woche

name: abiword
command: [abiword, Documents/office-move.abw]
files:
  Documents/office-move.abw: files/office-move.abw
tasks:
  - name: change-moving-day
    prompt: In Documents/office-move.abw, change the day of the design team's move from Tuesday to Friday and save it.
    file: Documents/office-move.abw
    goals:
      - says: change the day of the design team's move from Tuesday to Friday
        set: p "The design team…"
        to: {text: {replace: Tuesday, by: Friday}}
    # Every save adds to the file's history and stamps it with the time.
    may_change: [history, version, "m[key=dc.date]", "m[key=abiword.date_last_changed]"]
    steps:
      # Select the last word of the second line, without its full stop.
      - key: Control+Home
      - key: ArrowDown
      - key: End
      - key: ArrowLeft
      - key: Control+Shift+ArrowLeft
      - type: Friday
      - key: Control+s
      - wait_file: Documents/office-move.abw
  - name: italicise-a-phrase
    prompt: >-
      In Documents/office-move.abw, make the words "before you leave" italic, but not the full stop after them, and
      save it.
    file: Documents/office-move.abw
    goals:
      - says: make the words "before you leave" italic, but not the full stop after them
        set: p "Please label…" words "before you leave"
        to: {c/props/font-style: italic}
    may_change: [history, version, "m[key=dc.date]", "m[key=abiword.date_last_changed]"]
    steps:
      # Select the last three words of the third line.
      - key: Control+Home
      - key: ArrowDown
      - key: ArrowDown
      - key: End
      - key: ArrowLeft
      - key: Control+Shift+ArrowLeft
      - key: Control+Shift+ArrowLeft
      - key: Control+Shift+ArrowLeft
      - key: Control+i
      - key: Control+s
      - wait_file: Documents/office-move.abw
    near_misses:
      one-word-short:
        - key: Control+Home
        - key: ArrowDown
        - key: ArrowDown
        - key: End
        - key: ArrowLeft
        - key: Control+Shift+ArrowLeft
        - key: Control+Shift+ArrowLeft
        - key: Control+i
        - key: Control+s
        - wait_file: Documents/office-move.abw

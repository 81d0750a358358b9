name: featherpad
command: [featherpad, Documents/garden-memo.txt]
files:
  Documents/garden-memo.txt: files/garden-memo.txt
tasks:
  - name: add-closing-line
    prompt: >-
      At the end of Documents/garden-memo.txt, add a new line that says "The plant sale is on April 17, 2027." and save
      the file.
    file: Documents/garden-memo.txt
    goals:
      - says: add a new line that says "The plant sale is on April 17, 2027."
        add: line
        with: {text: "The plant sale is on April 17, 2027."}
        place: last
    steps:
      - key: Control+End
      - type: "The plant sale is on April 17, 2027.\n"
      - key: Control+s
      - wait_file: Documents/garden-memo.txt
  - name: always-number-lines
    prompt: >-
      In FeatherPad's preferences, turn on "Always show line numbers" and close the dialog. Leave the other preferences
      and the open file, Documents/garden-memo.txt, as they are.
    file: .config/featherpad/fp.conf
    goals:
      - {says: turn on "Always show line numbers", set: text/lineNumbers, to: true}
    # The sizes of the dialog and of the window.
    may_change: [window/prefSize, window/size, window/max, window/fullscreen]
    context: [Leave the other preferences]
    steps:
      - key: Control+Shift+p
      - wait_window: {title: Preferences}
      # Tick the box on the Text page. FeatherPad writes its settings as the dialog closes.
      - key: Control+Tab
      - key: Alt+n
      - key: Escape
      - wait_gone: {title: Preferences}
      - wait_file: .config/featherpad/fp.conf
    near_misses:
      # Ticks Auto-bracket instead.
      wrong-box:
        - key: Control+Shift+p
        - wait_window: {title: Preferences}
        - key: Control+Tab
        - key: Alt+b
        - key: Escape
        - wait_gone: {title: Preferences}
        - wait_file: .config/featherpad/fp.conf

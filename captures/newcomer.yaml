name: newcomer
command: [mousepad, Documents/printer.ini]
files:
  Documents/printer.ini: files/desk/printer.ini
# No link depends on another, so each is paid whichever are skipped.
tasks:
  - name: print-two-copies
    prompt: In Documents/printer.ini, set the copies of the downstairs printer to 2, and save it.
    file: Documents/printer.ini
    goals:
      - {id: copies, says: set the copies of the downstairs printer to 2, set: downstairs, to: {copies: 2}}
    steps:
      - key: Control+End
      - key: ArrowLeft
      - key: Backspace
      - type: "2"
      - key: Control+s
      - wait_file: Documents/printer.ini
  - name: wrap-long-lines
    after: print-two-copies
    prompt: In Mousepad, turn on word wrap.
    file: .config/dconf/user
    goals:
      - {id: wrap, says: turn on word wrap, set: org/xfce/mousepad/preferences/view/word-wrap, to: true}
    may_change: [org/xfce/mousepad/state]
    steps:
      # Document > Word Wrap.
      - key: Alt+d
      - key: w
      - wait_file: .config/dconf/user
  - name: number-the-lines
    after: wrap-long-lines
    command: [featherpad]
    prompt: >-
      In FeatherPad's preferences, turn on "Always show line numbers" and close the dialog. Alt+F1 opens the menu of
      apps.
    file: .config/featherpad/fp.conf
    goals:
      - {id: numbers, says: turn on "Always show line numbers", set: text/lineNumbers, to: true}
    # The sizes of the dialog and of the window.
    may_change: [window/prefSize, window/size, window/max, window/fullscreen]
    context: [Alt+F1 opens the menu of apps.]
    steps:
      - key: Control+Shift+p
      - wait_window: {title: Preferences}
      # Tick the box on the Text page. FeatherPad writes its settings as the dialog closes.
      - key: Control+Tab
      - key: Alt+n
      - key: Escape
      - wait_gone: {title: Preferences}
      - wait_file: .config/featherpad/fp.conf
chains:
  - name: set-up-the-desk
    of: [print-two-copies, wrap-long-lines, number-the-lines]

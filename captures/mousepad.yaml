name: mousepad
command: [mousepad, Documents/packing-list.txt]
files:
  Documents/packing-list.txt: files/packing-list.txt
# Both tasks change only dconf, which Mousepad writes at once: there is nothing to save.
tasks:
  - name: number-and-wrap-lines
    prompt: In Mousepad, turn on line numbers and word wrap. Do not change the open file, Documents/packing-list.txt.
    file: .config/dconf/user
    goals:
      - {says: turn on line numbers, set: org/xfce/mousepad/preferences/view/show-line-numbers, to: true}
      - {says: word wrap, set: org/xfce/mousepad/preferences/view/word-wrap, to: true}
    may_change: [org/xfce/mousepad/state]
    context: [Do not change the open file]
    steps:
      # View > Line Numbers, then Document > Word Wrap.
      - key: Alt+v
      - key: u
      - key: Alt+d
      - key: w
      - wait_file: .config/dconf/user
    near_misses:
      line-numbers-only:
        - key: Alt+v
        - key: u
        - wait_file: .config/dconf/user
  - name: set-tab-width
    prompt: >-
      In Mousepad's preferences, set the tab width to 4. Do not change the open file, Documents/packing-list.txt.
    file: .config/dconf/user
    goals:
      - {says: set the tab width to 4, set: org/xfce/mousepad/preferences/view/tab-width, to: 4}
    may_change: [org/xfce/mousepad/state]
    context: [Do not change the open file]
    steps:
      # Preferences is the last item of the Edit menu.
      - key: Alt+e
      - key: ArrowUp
      - key: Enter
      - wait_window: {title: Preferences}
      # Tab width is the first field of the second page.
      - key: Control+PageDown
      - key: Tab
      - type: "4\t"
      - key: Escape
      - wait_gone: {title: Preferences}
      - wait_file: .config/dconf/user

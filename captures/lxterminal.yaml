name: lxterminal
command: [lxterminal]
# Confirm the preferences once, so that the seed has every setting.
setup:
  - key: Alt+e
  - click: {text: Preferences, role: menu item}
  - click: {text: OK, role: push button}
  - wait_file: .config/lxterminal/lxterminal.conf
tasks:
  - name: set-three-preferences
    prompt: >-
      Could you change my LXTerminal preferences? I want it to keep 5000 lines of scrollback, show the tabs at the
      bottom of the window, and use an underline cursor instead of the block.
    file: .config/lxterminal/lxterminal.conf
    goals:
      - {says: keep 5000 lines of scrollback, set: general/scrollback, to: 5000}
      - {says: show the tabs at the bottom, set: general/tabpos, to: bottom}
      - {says: use an underline cursor, set: general/cursorunderline, to: "true"}
    context: ["Could you change my LXTerminal preferences?"]
    steps:
      - key: Alt+e
      - click: {text: Preferences, role: menu item}
      - click: {text: Underline, role: radio button}
      - click: {text: Display, role: page tab}
      - click: {text: "1000", role: spin button}
      - key: Control+a
      - type: "5000\t"
      - click: {text: Top, role: combo box}
      - key: ArrowDown
      - key: Enter
      - click: {text: OK, role: push button}
      - wait_file: .config/lxterminal/lxterminal.conf
    other_routes:
      three-visits:
        - key: Alt+e
        - click: {text: Preferences, role: menu item}
        - click: {text: Display, role: page tab}
        - click: {text: Top, role: combo box}
        - key: ArrowDown
        - key: Enter
        - click: {text: OK, role: push button}
        - wait_file: .config/lxterminal/lxterminal.conf
        - key: Alt+e
        - click: {text: Preferences, role: menu item}
        - click: {text: Display, role: page tab}
        - click: {text: "1000", role: spin button}
        - key: Control+a
        - type: "5000\t"
        - click: {text: OK, role: push button}
        - wait_file: .config/lxterminal/lxterminal.conf
        - key: Alt+e
        - click: {text: Preferences, role: menu item}
        - click: {text: Underline, role: radio button}
        - click: {text: OK, role: push button}
        - wait_file: .config/lxterminal/lxterminal.conf
    near_misses:
      blink-not-underline:
        - key: Alt+e
        - click: {text: Preferences, role: menu item}
        # The box beside Cursor blink has no name.
        - click: [607, 437]
        - click: {text: Display, role: page tab}
        - click: {text: "1000", role: spin button}
        - key: Control+a
        - type: "5000\t"
        - click: {text: Top, role: combo box}
        - key: ArrowDown
        - key: Enter
        - click: {text: OK, role: push button}
        - wait_file: .config/lxterminal/lxterminal.conf

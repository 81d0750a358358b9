name: terminal
command: [lxterminal]
# The app writes its settings file when Preferences is first confirmed.
setup:
  - click: {text: Edit, role: menu}
  - click: {text: Preferences, role: menu item}
  - click: {text: OK, role: push button}
  - wait_file: .config/lxterminal/lxterminal.conf
tasks:
  - name: keep-more-lines
    params:
      lines: {min: 1100, max: 20000}
    prompt: Set LXTerminal to keep {{ lines }} lines of scrollback.
    wordings:
      - I want to be able to scroll back {{ lines }} lines in LXTerminal. Please change its preferences.
    file: .config/lxterminal/lxterminal.conf
    goals:
      - {says: "keep {{ lines }} lines of scrollback", set: general/scrollback, to: "{{ lines }}"}
    steps:
      - click: {text: Edit, role: menu}
      - click: {text: Preferences, role: menu item}
      - click: {text: Display, role: page tab}
      - click: {text: "1000", role: spin button}
      - key: Control+a
      - type: "{{ lines }}\t"
      - click: {text: OK, role: push button}
      - wait_file: .config/lxterminal/lxterminal.conf
    other_routes:
      with-a-triple-click:
        - click: {text: Edit, role: menu}
        - click: {text: Preferences, role: menu item}
        - click: {text: Display, role: page tab}
        - triple_click: {text: "1000", role: spin button}
        - type: "{{ lines }}\t"
        - click: {text: OK, role: push button}
        - wait_file: .config/lxterminal/lxterminal.conf
    near_misses:
      with-the-scroll-bar-hidden:
        - click: {text: Edit, role: menu}
        - click: {text: Preferences, role: menu item}
        - click: {text: Display, role: page tab}
        - click: {text: "1000", role: spin button}
        - key: Control+a
        - type: "{{ lines }}\t"
        - click: [588, 289]
        - click: {text: OK, role: push button}
        - wait_file: .config/lxterminal/lxterminal.conf

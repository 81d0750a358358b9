name: xfce4-terminal
command: [xfce4-terminal]
files:
  .config/xfce4/terminal/terminalrc: files/terminalrc
# Tick a box and clear it again, so that the seed has every setting, as the app writes them.
setup:
  - click: {text: Edit, role: menu}
  - key: ArrowUp
  - key: Enter
  - wait_window: {title: Preferences}
  - click: {text: Automatically copy selection to clipboard, role: check box}
  - click: {text: Automatically copy selection to clipboard, role: check box}
  - click: {text: Close, role: push button}
  - wait_gone: {title: Preferences}
  - wait_file: .config/xfce4/terminal/terminalrc
tasks:
  - name: keep-more-scrollback
    prompt: >-
      Long build logs keep falling off the top of my Xfce Terminal. Set its scrollback to 50,000 lines (a fixed limit,
      not unlimited). While you're there, make the cursor an I-beam that doesn't blink, and have any text I select
      copied to the clipboard automatically.
    file: .config/xfce4/terminal/terminalrc
    goals:
      - {says: "Set its scrollback to 50,000 lines (a fixed limit, not unlimited)", set: Configuration/ScrollingLines, to: 50000}
      - {says: make the cursor an I-beam, set: Configuration/MiscCursorShape, to: TERMINAL_CURSOR_SHAPE_IBEAM}
      - {says: that doesn't blink, set: Configuration/MiscCursorBlinks, to: "FALSE"}
      - {says: have any text I select copied to the clipboard automatically, set: Configuration/MiscCopyOnSelect, to: "TRUE"}
    defaults: {Configuration/ScrollingUnlimited: "FALSE", Configuration/MiscCursorBlinks: "FALSE"}
    context:
      - "Long build logs keep falling off the top of my Xfce Terminal."
    steps:
      - click: {text: Edit, role: menu}
      - key: ArrowUp
      - key: Enter
      - wait_window: {title: Preferences}
      # The scrollback.
      - triple_click: [507, 558]
      - type: "50000\t"
      - click: {text: Block, role: combo box}
      - key: ArrowDown
      - key: Enter
      - click: {text: Cursor blinks, role: check box}
      - click: {text: Automatically copy selection to clipboard, role: check box}
      - click: {text: Close, role: push button}
      - wait_gone: {title: Preferences}
      - wait_file: .config/xfce4/terminal/terminalrc
    other_routes:
      from-the-shell:
        - type: "sed -i 's/Lines=2000/Lines=50000/;s/_BLOCK/_IBEAM/;s/Blinks=TRUE/Blinks=FALSE/;s/OnSelect=FALSE/OnSelect=TRUE/' .config/xfce4/terminal/terminalrc\n"
        - wait_file: .config/xfce4/terminal/terminalrc
    near_misses:
      unlimited-too:
        - click: {text: Edit, role: menu}
        - key: ArrowUp
        - key: Enter
        - wait_window: {title: Preferences}
        - triple_click: [507, 558]
        - type: "50000\t"
        - click: {text: Unlimited scrollback, role: check box}
        - click: {text: Block, role: combo box}
        - key: ArrowDown
        - key: Enter
        - click: {text: Cursor blinks, role: check box}
        - click: {text: Automatically copy selection to clipboard, role: check box}
        - click: {text: Close, role: push button}
        - wait_gone: {title: Preferences}
        - wait_file: .config/xfce4/terminal/terminalrc

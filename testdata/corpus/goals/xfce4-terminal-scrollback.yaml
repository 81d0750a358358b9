format: 3
name: xfce4-terminal-scrollback
prompt: "Long build logs keep falling off the top of my Xfce Terminal. Set its scrollback to 50,000 lines (a fixed limit, not unlimited). While you're there, make the cursor an I-beam that doesn't blink, and have any text I select copied to the clipboard automatically."
file: .config/xfce4/terminal/terminalrc
goals:
  - {says: "Set its scrollback to 50,000 lines (a fixed limit, not unlimited)", set: Configuration/ScrollingLines, to: 50000}
  - {says: make the cursor an I-beam, set: Configuration/MiscCursorShape, to: TERMINAL_CURSOR_SHAPE_IBEAM}
  - {says: that doesn't blink, set: Configuration/MiscCursorBlinks, to: "FALSE"}
  - {says: have any text I select copied to the clipboard automatically, set: Configuration/MiscCopyOnSelect, to: "TRUE"}
defaults: {Configuration/ScrollingUnlimited: "FALSE", Configuration/MiscCursorBlinks: "FALSE"}
context:
  - "Long build logs keep falling off the top of my Xfce Terminal."

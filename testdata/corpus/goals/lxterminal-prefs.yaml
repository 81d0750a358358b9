format: 3
name: lxterminal-prefs
prompt: "Could you change my LXTerminal preferences? I want it to keep 5000 lines of scrollback, show the tabs at the bottom of the window, and use an underline cursor instead of the block."
file: .config/lxterminal/lxterminal.conf
goals:
  - {says: keep 5000 lines of scrollback, set: general/scrollback, to: 5000}
  - {says: show the tabs at the bottom, set: general/tabpos, to: bottom}
  - {says: use an underline cursor, set: general/cursorunderline, to: "true"}
context: ["Could you change my LXTerminal preferences?"]

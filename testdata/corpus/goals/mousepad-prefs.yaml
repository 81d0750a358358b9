format: 3
prompt: In Mousepad, turn on line numbers and word wrap. Do not change the open file.
file: .config/dconf/user
goals:
  - says: turn on line numbers and word wrap
    set: org/xfce/mousepad/preferences/view
    to: {show-line-numbers: true, word-wrap: true}
  - says: Do not change the open file
    holds: Documents/notes.txt
    is: seed
may_change: [org/xfce/mousepad/state]
defaults: {org/xfce/mousepad/preferences/window/statusbar-visible: false}

format: 3
prompt: Make sure that word wrap and line numbers are both on.
file: .config/pad/pad.conf
goals:
  - says: word wrap and line numbers are both on
    set: [view/line_numbers, editor/word_wrap]
    to: true

format: 3
prompt: In FeatherPad's preferences, turn on Always show line numbers and set the text tab size to 8 spaces. Leave the other preferences alone and close the dialog.
file: .config/featherpad/fp.conf
goals:
  - says: turn on Always show line numbers
    set: text/lineNumbers
    to: true
  - says: set the text tab size to 8 spaces
    set: text/textTabSize
    to: 8
may_change: [text/recentFiles, window/size]
context:
  - Leave the other preferences alone and close the dialog.

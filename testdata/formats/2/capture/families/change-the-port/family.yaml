format: 2
params:
  host: {like: orchard}
  old: {min: 3000, max: 4999}
  new: {min: 5000, max: 9999}
recorded:
  host: vumogip
  old: 3344
  new: 9950
prompt: In Documents/server.ini, move the server to port {{ new }} and save.
steps:
  - key: Control+End
  - key: ArrowLeft
  - key: Control+Backspace
  - type: "{{ new }}"
  - key: Control+s
  - wait_file: Documents/server.ini
files:
  Documents/server.ini: "[server]\nhost = {{ host }}\nport = {{ old }}\n"

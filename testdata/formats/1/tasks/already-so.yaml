format: 1
name: already-so
prompt: Make sure that word wrap and line numbers are both on.
checks:
  - id: line-numbers
    description: The setting line_numbers is true.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: value_equals
    file: ".config/pad/pad.conf"
    format: ini
    pointer: /groups/view/line_numbers
    value: "true"
    drafted: v5b43b6f
drafted: [line-numbers]

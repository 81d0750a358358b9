format: 1
name: set-in-a-value
prompt: Enable the spell and sort plugins.
checks:
  - id: enabled
    description: The setting enabled is "files;spell;sort;".
    why: "Goal: the demonstration changed this, and it does not look like the app's own doing."
    kind: value_equals
    file: ".config/pad/pad.conf"
    format: ini
    pointer: /groups/plugins/enabled
    value: files;spell;sort;
    drafted: v6442ddb
drafted: [enabled]

format: 3
prompt: Enable the spell and sort plugins.
file: .config/pad/pad.conf
goals:
  - says: Enable the spell and sort plugins
    set: plugins/enabled
    to: {gains: [spell, sort]}

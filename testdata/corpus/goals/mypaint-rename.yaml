format: 3
prompt: In my drawing Documents/sunny-day.ora, rename the layer called Sketch to Crescent Moon and save it.
file: Documents/sunny-day.ora
goals:
  - says: rename the layer called Sketch to Crescent Moon
    set: layer "Sketch"
    to: {name: Crescent Moon}
may_change: [layer selected]

format: 3
name: rename-sketch-layer
prompt: In my drawing Documents/sunny-day.ora, rename the layer called Sketch to Crescent Moon and save it.
file: Documents/sunny-day.ora
goals:
  - id: rename-layer
    says: rename the layer called Sketch to Crescent Moon
    set: layer[name=Sketch]
    to: {name: Crescent Moon}
# MyPaint saves which layer is selected.
may_change: ["* selected"]
signed: true

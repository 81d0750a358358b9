name: mypaint
command: [mypaint, Documents/sunny-day.ora]
files:
  Documents/sunny-day.ora: files/sunny-day.ora
setup:
  # Open the Layers panel.
  - key: l
tasks:
  - name: rename-sketch-layer
    prompt: In my drawing Documents/sunny-day.ora, rename the layer called Sketch to Crescent Moon and save it.
    file: Documents/sunny-day.ora
    goals:
      - id: rename-layer
        says: rename the layer called Sketch to Crescent Moon
        set: layer[name=Sketch]
        to: {name: Crescent Moon}
    # MyPaint saves which layer is selected.
    may_change: ["* selected"]
    steps:
      - {double_click: [1000, 203], in: {title: sunny-day.ora}}
      - wait_window: {title: Layer}
      - key: Control+a
      - type: "Crescent Moon\n"
      - wait_gone: {title: Layer}
      - key: Control+s
      - wait_file: Documents/sunny-day.ora

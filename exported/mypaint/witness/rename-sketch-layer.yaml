format: 3
steps:
  - wait_focus: {title: sunny-day.ora - MyPaint (}
  - double_click: [1000, 203]
    in: {title: sunny-day.ora}
  - wait_window: {title: Layer}
  - wait_focus: {title: Layer Properties}
  - key: Control+a
  - type: "Crescent Moon\n"
  - wait_gone: {title: Layer}
  - wait_focus: {title: sunny-day.ora - MyPaint (}
  - key: Control+s
  - wait_file: Documents/sunny-day.ora
near_misses:
  auto.mistyped-1:
    - wait_focus: {title: sunny-day.ora - MyPaint (}
    - {double_click: [1000, 203], in: {title: sunny-day.ora}}
    - wait_window: {title: Layer}
    - wait_focus: {title: Layer Properties}
    - key: Control+a
    - type: "Crescent Mono\n"
    - wait_gone: {title: Layer}
    - wait_focus: {title: sunny-day.ora - MyPaint (}
    - key: Control+s
    - wait_file: Documents/sunny-day.ora
  auto.without-step-2:
    - wait_focus: {title: sunny-day.ora - MyPaint (}
    - key: Control+a
    - type: "Crescent Moon\n"
    - wait_gone: {title: Layer}
    - wait_focus: {title: sunny-day.ora - MyPaint (}
    - key: Control+s
    - wait_file: Documents/sunny-day.ora
about:
  definitions:
    nothing-else: "may_change: [\"* selected\"]"
    rename-layer: |-
      set: layer[name=Sketch]
      to:
        name: Crescent Moon
  goals: {file: Documents/sunny-day.ora}

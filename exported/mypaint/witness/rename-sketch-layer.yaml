format: 1
steps:
  - double_click: [1000, 203]
    in: {title: sunny-day.ora}
  - wait_window: {title: Layer}
  - key: Control+a
  - type: "Crescent Moon\n"
  - wait_gone: {title: Layer}
  - key: Control+s
  - wait_file: Documents/sunny-day.ora

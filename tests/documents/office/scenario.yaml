name: office
command: [soffice, Documents/supplies.xlsx]
files:
  Documents/supplies.xlsx: ../../../captures/files/supplies.xlsx
  Documents/review.pptx: review.pptx
  .config/libreoffice/4/user/registrymodifications.xcu: ../../../captures/files/libreoffice-settings.xcu
extra_packages: [libreoffice-calc, libreoffice-impress]
readers:
  - {suffix: .xcu, command: [grep, --count, "<item", "{file}"]}
tasks:
  - name: chart
    prompt: In Documents/supplies.xlsx, add a column chart of the costs of all four items, and save it as .xlsx.
    steps:
      - key: Control+Home
      - key: Alt+i
      - key: c
      - wait_window: {title: Chart}
      # Finish.
      - {click: [618, 288], in: {title: Chart}}
      - wait_gone: {title: Chart}
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_file: Documents/supplies.xlsx
  - name: slide
    prompt: In Documents/review.pptx, move the first slide to the end, and save it as .pptx.
    steps:
      - key: Control+o
      - wait_window: {title: Open}
      - type: "/home/user/Documents/review.pptx\n"
      - wait_focus: {title: review.pptx}
      - click: [88, 180]
      - key: Control+x
      - click: [88, 275]
      - key: Control+v
      - key: Control+s
      - wait_window: {title: Confirm File Format}
      - key: Enter
      - wait_file: Documents/review.pptx
  - name: pdf
    prompt: Export Documents/review.pptx as Documents/review.pdf, with all its slides.
    steps:
      - key: Control+o
      - wait_window: {title: Open}
      - type: "/home/user/Documents/review.pptx\n"
      - wait_focus: {title: review.pptx}
      - key: Alt+f
      - key: e
      - key: d
      - wait_window: {title: Export}
      - key: Enter
      - wait_file: Documents/review.pdf

format: 2
name: pdf
prompt: Export Documents/review.pptx as Documents/review.pdf, with all its slides.
checks:
  - {id: count, kind: member_count, file: Documents/review.pdf, pointer: /pages, equals: 3}
  - {id: last, kind: text_contains, file: Documents/review.pdf, pointer: /pages/2/text, value: Buy fewer mugs}
  - id: settings
    description: The scenario's own reader reads the app's settings.
    kind: member_count
    file: .config/libreoffice/4/user/registrymodifications.xcu
    pointer: /lines
    equals: 1

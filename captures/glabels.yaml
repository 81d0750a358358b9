name: glabels
command: [glabels-3, Documents/jam.glabels]
files:
  Documents/jam.glabels: files/jam.glabels
# Retype the heading and save, so that the seed is as gLabels writes it.
setup:
  - click: [350, 290]
  - click: [1000, 600]
  - click: [1000, 450]
  - key: Control+End
  - key: Shift+Home
  - type: Plum Jam
  - key: Control+s
  - wait_file: Documents/jam.glabels
tasks:
  - name: reuse-the-label
    prompt: >-
      I am reusing my label Documents/jam.glabels for a new batch. In gLabels, change the heading "Plum Jam" to "Damson
      Jam", put the "Fernhollow Kitchen" line in italics, and delete the "SAMPLE" text. Then save it.
    file: Documents/jam.glabels
    goals:
      - {says: change the heading, set: "Object-text[Span=Plum Jam]", to: {Span: Damson Jam}}
      - {says: line in italics, set: "Object-text[Span=Fernhollow Kitchen]", to: {Span/font_italic: "True"}}
      - {says: delete the "SAMPLE" text, remove: "Object-text[Span=SAMPLE]"}
    may_change:
      - Object-text[Span=Plum Jam] w, h
      - Object-text[Span=Fernhollow Kitchen] w, h
      - Object-text order
    context: ["I am reusing my label Documents/jam.glabels for a new batch.", "Then save it."]
    steps:
      # Select the heading, and retype it in the side panel.
      - click: [350, 290]
      - click: [1000, 600]
      - click: [1000, 450]
      - key: Control+End
      - key: Shift+Home
      - type: Damson Jam
      # Select the line with the kitchen, and press Italic.
      - click: [300, 430]
      - click: [1120, 233]
      - click: [518, 732]
      # Delete SAMPLE.
      - click: [680, 342]
      - click: [1120, 233]
      - key: Delete
      - key: Control+s
      - wait_file: Documents/jam.glabels
    other_routes:
      cut-and-toolbar:
        - click: [350, 290]
        - click: [1000, 600]
        - click: [300, 430]
        - click: [1120, 233]
        - click: [518, 732]
        - click: [300, 345]
        - click: [1120, 233]
        - click: [1000, 450]
        - key: Control+Home
        - key: Delete
        - key: Delete
        - key: Delete
        - key: Delete
        - type: Damson
        - click: [680, 342]
        - click: [1120, 233]
        - click: [328, 153]
        - click: [214, 153]
        - wait_file: Documents/jam.glabels
    near_misses:
      bold-not-italic:
        - click: [350, 290]
        - click: [1000, 600]
        - click: [1000, 450]
        - key: Control+End
        - key: Shift+Home
        - type: Damson Jam
        - click: [300, 430]
        - click: [1120, 233]
        - click: [480, 732]
        - click: [680, 342]
        - click: [1120, 233]
        - key: Delete
        - key: Control+s
        - wait_file: Documents/jam.glabels

format: 3
name: glabels-jam
prompt: "I am reusing my label Documents/jam.glabels for a new batch. In gLabels, change the heading \"Plum Jam\" to \"Damson Jam\", put the \"Fernhollow Kitchen\" line in italics, and delete the \"SAMPLE\" text. Then save it."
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

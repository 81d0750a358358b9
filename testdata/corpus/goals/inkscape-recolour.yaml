format: 3
prompt: In Documents/badge.svg, change the fill of the yellow circle ("sun") to pure red (#ff0000) and delete the grey square ("placeholder"). Save the drawing.
file: Documents/badge.svg
goals:
  - says: change the fill of the yellow circle ("sun") to pure red (#ff0000)
    set: circle
    to: {fill: "#ff0000"}
  - says: delete the grey square ("placeholder")
    remove: rect[label=placeholder]
may_change: [namedview, docname, {as_done: def}, {named: [version]}]
context:
  - Save the drawing.

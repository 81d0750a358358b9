format: 3
prompt: In Documents/orders.dia, change the label "Check stock" to "Check inventory" and add a flowchart decision (diamond) shape labelled "Paid?" anywhere on the empty canvas, without connecting it. Save the diagram.
file: Documents/orders.dia
goals:
  - says: change the label "Check stock" to "Check inventory"
    set: 'object[string/string=#Check stock#]'
    to: {string/string: "#Check inventory#"}
  - says: add a flowchart decision (diamond) shape labelled "Paid?"
    add: object
    with: {type: Flowchart - Diamond, string/string: "#Paid?#"}
may_change: [diagramdata, {as_done: layer}]
context:
  - Save the diagram.

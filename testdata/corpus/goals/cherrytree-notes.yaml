format: 3
prompt: Documents/kitchen.ctb has a dessert recipe filed under Soups by mistake. Move that node under Desserts. While you are there, rename "Leek and potato" to "Vichyssoise" and delete the Shopping node, then save.
file: Documents/kitchen.ctb
goals:
  - says: Move that node under Desserts
    set: children[node_id=Lemon tart]
    to: {father_id: Desserts}
  - says: rename "Leek and potato" to "Vichyssoise"
    set: node "Leek and potato"
    to: {name: Vichyssoise}
  - says: delete the Shopping node
    remove: node "Shopping"
may_change: [children sequence, "node ts_creation, ts_lastsave"]
context:
  - Documents/kitchen.ctb has a dessert recipe filed under Soups by mistake.

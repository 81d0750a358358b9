format: 3
prompt: In Documents/stock.json set the quantity of "Brass hinge" to 0.
file: Documents/stock.json
goals:
  - says: set the quantity of "Brass hinge" to 0
    set: item "Brass hinge"
    to: {quantity: 0}

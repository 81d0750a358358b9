format: 1
name: zero-not-null
prompt: In Documents/stock.json set the quantity of "Brass hinge" to 0.
checks:
  - id: item-quantity
    description: The quantity of the item "Brass hinge" is 0.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/stock.json
    format: json
    pointer: /items/[name=Brass hinge]/quantity
    value: 0
    drafted: v2edd64a
  - id: rest-of-stock-kept
    description: The rest of Documents/stock.json is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/stock.json
    format: json
    except: ["items/[name=Brass hinge]/quantity"]
    expect: {items: [{name: Wood screw, quantity: 40}, {name: Brass hinge}, {name: Wall plug, quantity: 7}]}
    drafted: v5189e77
drafted: [item-quantity, rest-of-stock-kept]

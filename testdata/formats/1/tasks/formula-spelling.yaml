format: 1
name: formula-spelling
prompt: In Documents/costs.xlsx put a formula for the total of the amounts in B7.
checks:
  - id: row-7
    description: B7 is null.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: value_equals
    file: Documents/costs.xlsx
    format: xlsx
    pointer: /sheets/[name=Sheet]/cells
    value: {B7: {type: number, value: null}}
    partial: true
    drafted: vf40db7a
  - id: b7-formula
    description: The cell B7 holds a formula.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: text_contains
    file: Documents/costs.xlsx
    format: xlsx
    pointer: /sheets/[name=Sheet]/cells/B7/formula
    value: ""
    drafted: v5c9079e
  - id: rest-of-costs-kept
    description: The rest of Documents/costs.xlsx is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/costs.xlsx
    format: xlsx
    pointer: /sheets
    except: ["[name=Sheet]/cells/B7"]
    expect: ["sha256:a0f117764f3c5f5f8a24"]
    drafted: v9fcce6c
drafted: [row-7, b7-formula, rest-of-costs-kept]

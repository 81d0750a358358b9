format: 1
name: word-inside-formula
prompt: In Documents/costs.xlsx put a formula in D1 that counts the rows of kind "BRAND X".
checks:
  - id: d1-formula
    description: The cell D1 holds a formula.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: text_contains
    file: Documents/costs.xlsx
    format: xlsx
    pointer: /sheets/[name=Sheet]/cells/D1/formula
    value: ""
    drafted: v148a8c1
  - id: rest-of-costs-kept
    description: The rest of Documents/costs.xlsx is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/costs.xlsx
    format: xlsx
    pointer: /sheets
    except: ["[name=Sheet]/cells/D1"]
    expect: ["sha256:b9ae5b7ec1c4bafcd816"]
    drafted: vc356c54
drafted: [d1-formula, rest-of-costs-kept]

format: 1
name: calc-xlsx
prompt: "In Documents/supplies.xlsx add a row under Mugs: Staples, Office, 12.75. In the next row put Total in column A and, in column C, a SUM formula over all five costs. Leave the other rows alone and save it as .xlsx."
checks:
  - id: row-6
    description: A6 is "Staples", B6 is "Office" and C6 is 12.75.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/supplies.xlsx
    format: xlsx
    pointer: /sheets/[name=supplies]/cells
    value:
      A6: {type: text, value: Staples}
      B6: {type: text, value: Office}
      C6: {type: number, value: 12.75}
    tolerance: 1.0e-6
    partial: true
    drafted: v52ce021
  - id: row-7
    description: A7 is "Total" and C7 is 175.5.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/supplies.xlsx
    format: xlsx
    pointer: /sheets/[name=supplies]/cells
    value: {A7: {type: text, value: Total}, C7: {type: number, value: 175.5}}
    tolerance: 1.0e-6
    partial: true
    drafted: v85849c5
  - id: c7-formula
    description: The cell C7 holds a SUM formula.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: text_contains
    file: Documents/supplies.xlsx
    format: xlsx
    pointer: /sheets/[name=supplies]/cells/C7/formula
    value: SUM(
    drafted: v76a9be1
  - id: rest-of-supplies-kept
    description: The rest of Documents/supplies.xlsx is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/supplies.xlsx
    format: xlsx
    pointer: /sheets
    except:
      - "[name=supplies]/cells/A6"
      - "[name=supplies]/cells/B6"
      - "[name=supplies]/cells/C6"
      - "[name=supplies]/cells/A7"
      - "[name=supplies]/cells/C7"
    expect:
      - name: supplies
        cells:
          A1: sha256:5faf00d9e6ada1429390
          B1: sha256:0ebbf4b2290676ec07bc
          C1: sha256:9156ec79742cecf9c45f
          A2: sha256:bcddb0223d5f2160fff3
          B2: sha256:2c46f1dfb06c28835b22
          C2: sha256:bb45f0a5cadad9974550
          A3: sha256:d4b44053a1e30ef9039e
          B3: sha256:2c46f1dfb06c28835b22
          C3: sha256:5b0ddf948d687742b907
          A4: sha256:74f67804ee6ea8fe60e2
          B4: sha256:4185e5eaf02e5b020798
          C4: sha256:b55f71d733f856e7306d
          A5: sha256:6e5eb61b86e9333a00f0
          B5: sha256:4185e5eaf02e5b020798
          C5: sha256:37ca3c0a8427b77a8507
    drafted: v8d0c8a2
drafted: [row-6, row-7, c7-formula, rest-of-supplies-kept]

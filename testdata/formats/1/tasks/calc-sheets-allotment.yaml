format: 1
name: calc-sheets-allotment
prompt: Tidy the tabs in Documents/allotment.ods. Rename Sheet1 to "Plots" and Sheet2 to "Expenses", move Overview to the front, and add a copy of Plots named "Plots 2027" as the last sheet. The order should end up as Overview, Plots, Expenses, Plots 2027. Save it.
checks:
  - id: documents-allotment-ods
    description: There is exactly one sheet named "Plots". There is exactly one sheet named "Expenses". There is exactly one sheet named "Plots 2027". There is no sheet named "Sheet1".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets
          matching: "[name=Plots]"
          equals: 1
        - kind: member_count
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets
          matching: "[name=Expenses]"
          equals: 1
        - kind: member_count
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets
          matching: "[name=Plots 2027]"
          equals: 1
        - kind: member_count
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets
          matching: "[name=Sheet1]"
          equals: 0
    drafted: v492745b
  - id: row-2
    description: B2 is 1729.5. The cell B2 holds a formula.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: any_of
    options:
      - - kind: value_equals
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Overview]/cells
          value: {B2: {type: number, value: 1729.5}}
          tolerance: 1.0e-6
          partial: true
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Overview]/cells/B2/formula
          value: ""
    drafted: vaf4c78e
  - id: row-3
    description: B3 is 1983.79. The cell B3 holds a formula.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: any_of
    options:
      - - kind: value_equals
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Overview]/cells
          value: {B3: {type: number, value: 1983.79}}
          tolerance: 1.0e-6
          partial: true
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Overview]/cells/B3/formula
          value: ""
    drafted: v44edce8
  - id: cells
    description: A1 is "Plot", B1 is "Tenant", C1 is "Area (m2)", D1 is "Rent", A2 is 1, B2 is "Pia Marrick", C2 is 125, D2 is 37.5 and 188 more are as in the demonstration. The cell D2 holds a formula. The cell D3 holds a formula. The cell D4 holds a formula. 95 more like these hold too.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: any_of
    options:
      - - kind: value_equals
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells
          value:
            A1: {type: text, value: Plot}
            B1: {type: text, value: Tenant}
            C1: {type: text, value: Area (m2)}
            D1: {type: text, value: Rent}
            A2: {type: number, value: 1}
            B2: {type: text, value: Pia Marrick}
            C2: {type: number, value: 125}
            D2: {type: number, value: 37.5}
            A3: {type: number, value: 2}
            B3: {type: text, value: Milo Lanyon}
            C3: {type: number, value: 125}
            D3: {type: number, value: 37.5}
            A4: {type: number, value: 3}
            B4: {type: text, value: Juno Brindle}
            C4: {type: number, value: 250}
            D4: {type: number, value: 75}
            A5: {type: number, value: 4}
            B5: {type: text, value: Edda Kestrel}
            C5: {type: number, value: 125}
            D5: {type: number, value: 37.5}
            A6: {type: number, value: 5}
            B6: {type: text, value: Gus Farrow}
            C6: {type: number, value: 125}
            D6: {type: number, value: 37.5}
            A7: {type: number, value: 6}
            B7: {type: text, value: Ada Dunmore}
            C7: {type: number, value: 125}
            D7: {type: number, value: 37.5}
            A8: {type: number, value: 7}
            B8: {type: text, value: Lena Ingram}
            C8: {type: number, value: 60}
            D8: {type: number, value: 18}
            A9: {type: number, value: 8}
            B9: {type: text, value: Rafa Corvane}
            C9: {type: number, value: 125}
            D9: {type: number, value: 37.5}
            A10: {type: number, value: 9}
            B10: {type: text, value: Cleo Lanyon}
            C10: {type: number, value: 60}
            D10: {type: number, value: 18}
            A11: {type: number, value: 10}
            B11: {type: text, value: Lena Glenby}
            C11: {type: number, value: 125}
            D11: {type: number, value: 37.5}
            A12: {type: number, value: 11}
            B12: {type: text, value: Suki Norcott}
            C12: {type: number, value: 60}
            D12: {type: number, value: 18}
            A13: {type: number, value: 12}
            B13: {type: text, value: Bram Farrow}
            C13: {type: number, value: 250}
            D13: {type: number, value: 75}
            A14: {type: number, value: 13}
            B14: {type: text, value: Milo Oakes}
            C14: {type: number, value: 60}
            D14: {type: number, value: 18}
            A15: {type: number, value: 14}
            B15: {type: text, value: Femi Lanyon}
            C15: {type: number, value: 125}
            D15: {type: number, value: 37.5}
            A16: {type: number, value: 15}
            B16: {type: text, value: Pia Glenby}
            C16: {type: number, value: 250}
            D16: {type: number, value: 75}
            A17: {type: number, value: 16}
            B17: {type: text, value: Otto Glenby}
            C17: {type: number, value: 125}
            D17: {type: number, value: 37.5}
            A18: {type: number, value: 17}
            B18: {type: text, value: Femi Farrow}
            C18: {type: number, value: 250}
            D18: {type: number, value: 75}
            A19: {type: number, value: 18}
            B19: {type: text, value: Ivo Brindle}
            C19: {type: number, value: 125}
            D19: {type: number, value: 37.5}
            A20: {type: number, value: 19}
            B20: {type: text, value: Bram Lanyon}
            C20: {type: number, value: 60}
            D20: {type: number, value: 18}
            A21: {type: number, value: 20}
            B21: {type: text, value: Dev Lanyon}
            C21: {type: number, value: 125}
            D21: {type: number, value: 37.5}
            A22: {type: number, value: 21}
            B22: {type: text, value: Edda Holloway}
            C22: {type: number, value: 60}
            D22: {type: number, value: 18}
            A23: {type: number, value: 22}
            B23: {type: text, value: Rafa Elwick}
            C23: {type: number, value: 60}
            D23: {type: number, value: 18}
            A24: {type: number, value: 23}
            B24: {type: text, value: Cleo Corvane}
            C24: {type: number, value: 125}
            D24: {type: number, value: 37.5}
            A25: {type: number, value: 24}
            B25: {type: text, value: Nia Brindle}
            C25: {type: number, value: 125}
            D25: {type: number, value: 37.5}
            A26: {type: number, value: 25}
            B26: {type: text, value: Dev Holloway}
            C26: {type: number, value: 60}
            D26: {type: number, value: 18}
            A27: {type: number, value: 26}
            B27: {type: text, value: Juno Oakes}
            C27: {type: number, value: 60}
            D27: {type: number, value: 18}
            A28: {type: number, value: 27}
            B28: {type: text, value: Gus Oakes}
            C28: {type: number, value: 125}
            D28: {type: number, value: 37.5}
            A29: {type: number, value: 28}
            B29: {type: text, value: Hana Jessop}
            C29: {type: number, value: 125}
            D29: {type: number, value: 37.5}
            A30: {type: number, value: 29}
            B30: {type: text, value: Otto Farrow}
            C30: {type: number, value: 250}
            D30: {type: number, value: 75}
            A31: {type: number, value: 30}
            B31: {type: text, value: Cleo Oakes}
            C31: {type: number, value: 60}
            D31: {type: number, value: 18}
            A32: {type: number, value: 31}
            B32: {type: text, value: Hana Corvane}
            C32: {type: number, value: 60}
            D32: {type: number, value: 18}
            A33: {type: number, value: 32}
            B33: {type: text, value: Nia Ingram}
            C33: {type: number, value: 60}
            D33: {type: number, value: 18}
            A34: {type: number, value: 33}
            B34: {type: text, value: Juno Ingram}
            C34: {type: number, value: 125}
            D34: {type: number, value: 37.5}
            A35: {type: number, value: 34}
            B35: {type: text, value: Lena Jessop}
            C35: {type: number, value: 60}
            D35: {type: number, value: 18}
            A36: {type: number, value: 35}
            B36: {type: text, value: Bram Holloway}
            C36: {type: number, value: 250}
            D36: {type: number, value: 75}
            A37: {type: number, value: 36}
            B37: {type: text, value: Gus Marrick}
            C37: {type: number, value: 60}
            D37: {type: number, value: 18}
            A38: {type: number, value: 37}
            B38: {type: text, value: Ada Corvane}
            C38: {type: number, value: 60}
            D38: {type: number, value: 18}
            A39: {type: number, value: 38}
            B39: {type: text, value: Otto Ashgrove}
            C39: {type: number, value: 125}
            D39: {type: number, value: 37.5}
            A40: {type: number, value: 39}
            B40: {type: text, value: Bram Norcott}
            C40: {type: number, value: 125}
            D40: {type: number, value: 37.5}
            A41: {type: number, value: 40}
            B41: {type: text, value: Milo Norcott}
            C41: {type: number, value: 60}
            D41: {type: number, value: 18}
            A42: {type: number, value: 41}
            B42: {type: text, value: Quin Lanyon}
            C42: {type: number, value: 250}
            D42: {type: number, value: 75}
            A43: {type: number, value: 42}
            B43: {type: text, value: Edda Lanyon}
            C43: {type: number, value: 125}
            D43: {type: number, value: 37.5}
            A44: {type: number, value: 43}
            B44: {type: text, value: Ada Marrick}
            C44: {type: number, value: 125}
            D44: {type: number, value: 37.5}
            A45: {type: number, value: 44}
            B45: {type: text, value: Otto Holloway}
            C45: {type: number, value: 60}
            D45: {type: number, value: 18}
            A46: {type: number, value: 45}
            B46: {type: text, value: Dev Marrick}
            C46: {type: number, value: 60}
            D46: {type: number, value: 18}
            A47: {type: number, value: 46}
            B47: {type: text, value: Ada Brindle}
            C47: {type: number, value: 125}
            D47: {type: number, value: 37.5}
            A48: {type: number, value: 47}
            B48: {type: text, value: Edda Corvane}
            C48: {type: number, value: 60}
            D48: {type: number, value: 18}
            A49: {type: number, value: 48}
            B49: {type: text, value: Teo Lanyon}
            C49: {type: number, value: 250}
            D49: {type: number, value: 75}
          tolerance: 1.0e-6
          partial: true
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D2/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D3/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D4/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D5/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D6/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D7/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D8/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D9/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D10/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D11/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D12/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D13/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D14/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D15/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D16/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D17/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D18/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D19/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D20/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D21/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D22/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D23/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D24/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D25/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D26/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D27/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D28/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D29/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D30/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D31/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D32/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D33/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D34/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D35/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D36/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D37/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D38/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D39/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D40/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D41/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D42/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D43/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D44/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D45/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D46/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D47/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D48/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots]/cells/D49/formula
          value: ""
        - kind: value_equals
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Expenses]/cells
          value:
            A1: {type: text, value: Date}
            B1: {type: text, value: Expense}
            C1: {type: text, value: Amount}
            A2: {type: date, value: "2026-01-08"}
            B2: {type: text, value: Keys}
            C2: {type: number, value: 22.21}
            A3: {type: date, value: "2026-01-14"}
            B3: {type: text, value: Fencing}
            C3: {type: number, value: 26.01}
            A4: {type: date, value: "2026-01-20"}
            B4: {type: text, value: Keys}
            C4: {type: number, value: 67.89}
            A5: {type: date, value: "2026-01-26"}
            B5: {type: text, value: Compost}
            C5: {type: number, value: 42.41}
            A6: {type: date, value: "2026-02-01"}
            B6: {type: text, value: Compost}
            C6: {type: number, value: 40.56}
            A7: {type: date, value: "2026-02-07"}
            B7: {type: text, value: Keys}
            C7: {type: number, value: 11}
            A8: {type: date, value: "2026-02-13"}
            B8: {type: text, value: Compost}
            C8: {type: number, value: 61.85}
            A9: {type: date, value: "2026-02-19"}
            B9: {type: text, value: Water}
            C9: {type: number, value: 79.03}
            A10: {type: date, value: "2026-02-25"}
            B10: {type: text, value: Water}
            C10: {type: number, value: 42.96}
            A11: {type: date, value: "2026-03-03"}
            B11: {type: text, value: Skip hire}
            C11: {type: number, value: 80.74}
            A12: {type: date, value: "2026-03-09"}
            B12: {type: text, value: Fencing}
            C12: {type: number, value: 61.2}
            A13: {type: date, value: "2026-03-15"}
            B13: {type: text, value: Water}
            C13: {type: number, value: 58.32}
            A14: {type: date, value: "2026-03-21"}
            B14: {type: text, value: Fencing}
            C14: {type: number, value: 24.88}
            A15: {type: date, value: "2026-03-27"}
            B15: {type: text, value: Keys}
            C15: {type: number, value: 17.03}
            A16: {type: date, value: "2026-04-02"}
            B16: {type: text, value: Water}
            C16: {type: number, value: 70.48}
            A17: {type: date, value: "2026-04-08"}
            B17: {type: text, value: Keys}
            C17: {type: number, value: 78.22}
            A18: {type: date, value: "2026-04-14"}
            B18: {type: text, value: Compost}
            C18: {type: number, value: 64.7}
            A19: {type: date, value: "2026-04-20"}
            B19: {type: text, value: Skip hire}
            C19: {type: number, value: 18.85}
            A20: {type: date, value: "2026-04-26"}
            B20: {type: text, value: Compost}
            C20: {type: number, value: 45.83}
            A21: {type: date, value: "2026-05-02"}
            B21: {type: text, value: Water}
            C21: {type: number, value: 73.68}
            A22: {type: date, value: "2026-05-08"}
            B22: {type: text, value: Keys}
            C22: {type: number, value: 69.1}
            A23: {type: date, value: "2026-05-14"}
            B23: {type: text, value: Keys}
            C23: {type: number, value: 68.51}
            A24: {type: date, value: "2026-05-20"}
            B24: {type: text, value: Skip hire}
            C24: {type: number, value: 55.56}
            A25: {type: date, value: "2026-05-26"}
            B25: {type: text, value: Skip hire}
            C25: {type: number, value: 50.42}
            A26: {type: date, value: "2026-06-01"}
            B26: {type: text, value: Water}
            C26: {type: number, value: 16.27}
            A27: {type: date, value: "2026-06-07"}
            B27: {type: text, value: Skip hire}
            C27: {type: number, value: 51.08}
            A28: {type: date, value: "2026-06-13"}
            B28: {type: text, value: Skip hire}
            C28: {type: number, value: 27.7}
            A29: {type: date, value: "2026-06-19"}
            B29: {type: text, value: Keys}
            C29: {type: number, value: 32.3}
            A30: {type: date, value: "2026-06-25"}
            B30: {type: text, value: Water}
            C30: {type: number, value: 15.99}
            A31: {type: date, value: "2026-07-01"}
            B31: {type: text, value: Water}
            C31: {type: number, value: 81.79}
            A32: {type: date, value: "2026-07-07"}
            B32: {type: text, value: Skip hire}
            C32: {type: number, value: 71.71}
            A33: {type: date, value: "2026-07-13"}
            B33: {type: text, value: Fencing}
            C33: {type: number, value: 10.42}
            A34: {type: date, value: "2026-07-19"}
            B34: {type: text, value: Fencing}
            C34: {type: number, value: 54.69}
            A35: {type: date, value: "2026-07-25"}
            B35: {type: text, value: Skip hire}
            C35: {type: number, value: 86.79}
            A36: {type: date, value: "2026-07-31"}
            B36: {type: text, value: Keys}
            C36: {type: number, value: 53.5}
            A37: {type: date, value: "2026-08-06"}
            B37: {type: text, value: Skip hire}
            C37: {type: number, value: 22.18}
            A38: {type: date, value: "2026-08-12"}
            B38: {type: text, value: Keys}
            C38: {type: number, value: 56.49}
            A39: {type: date, value: "2026-08-18"}
            B39: {type: text, value: Water}
            C39: {type: number, value: 18.74}
            A40: {type: date, value: "2026-08-24"}
            B40: {type: text, value: Compost}
            C40: {type: number, value: 81.95}
            A41: {type: date, value: "2026-08-30"}
            B41: {type: text, value: Skip hire}
            C41: {type: number, value: 70.75}
          tolerance: 1.0e-6
          partial: true
        - kind: value_equals
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells
          value:
            A1: {type: text, value: Plot}
            B1: {type: text, value: Tenant}
            C1: {type: text, value: Area (m2)}
            D1: {type: text, value: Rent}
            A2: {type: number, value: 1}
            B2: {type: text, value: Pia Marrick}
            C2: {type: number, value: 125}
            D2: {type: number, value: 37.5}
            A3: {type: number, value: 2}
            B3: {type: text, value: Milo Lanyon}
            C3: {type: number, value: 125}
            D3: {type: number, value: 37.5}
            A4: {type: number, value: 3}
            B4: {type: text, value: Juno Brindle}
            C4: {type: number, value: 250}
            D4: {type: number, value: 75}
            A5: {type: number, value: 4}
            B5: {type: text, value: Edda Kestrel}
            C5: {type: number, value: 125}
            D5: {type: number, value: 37.5}
            A6: {type: number, value: 5}
            B6: {type: text, value: Gus Farrow}
            C6: {type: number, value: 125}
            D6: {type: number, value: 37.5}
            A7: {type: number, value: 6}
            B7: {type: text, value: Ada Dunmore}
            C7: {type: number, value: 125}
            D7: {type: number, value: 37.5}
            A8: {type: number, value: 7}
            B8: {type: text, value: Lena Ingram}
            C8: {type: number, value: 60}
            D8: {type: number, value: 18}
            A9: {type: number, value: 8}
            B9: {type: text, value: Rafa Corvane}
            C9: {type: number, value: 125}
            D9: {type: number, value: 37.5}
            A10: {type: number, value: 9}
            B10: {type: text, value: Cleo Lanyon}
            C10: {type: number, value: 60}
            D10: {type: number, value: 18}
            A11: {type: number, value: 10}
            B11: {type: text, value: Lena Glenby}
            C11: {type: number, value: 125}
            D11: {type: number, value: 37.5}
            A12: {type: number, value: 11}
            B12: {type: text, value: Suki Norcott}
            C12: {type: number, value: 60}
            D12: {type: number, value: 18}
            A13: {type: number, value: 12}
            B13: {type: text, value: Bram Farrow}
            C13: {type: number, value: 250}
            D13: {type: number, value: 75}
            A14: {type: number, value: 13}
            B14: {type: text, value: Milo Oakes}
            C14: {type: number, value: 60}
            D14: {type: number, value: 18}
            A15: {type: number, value: 14}
            B15: {type: text, value: Femi Lanyon}
            C15: {type: number, value: 125}
            D15: {type: number, value: 37.5}
            A16: {type: number, value: 15}
            B16: {type: text, value: Pia Glenby}
            C16: {type: number, value: 250}
            D16: {type: number, value: 75}
            A17: {type: number, value: 16}
            B17: {type: text, value: Otto Glenby}
            C17: {type: number, value: 125}
            D17: {type: number, value: 37.5}
            A18: {type: number, value: 17}
            B18: {type: text, value: Femi Farrow}
            C18: {type: number, value: 250}
            D18: {type: number, value: 75}
            A19: {type: number, value: 18}
            B19: {type: text, value: Ivo Brindle}
            C19: {type: number, value: 125}
            D19: {type: number, value: 37.5}
            A20: {type: number, value: 19}
            B20: {type: text, value: Bram Lanyon}
            C20: {type: number, value: 60}
            D20: {type: number, value: 18}
            A21: {type: number, value: 20}
            B21: {type: text, value: Dev Lanyon}
            C21: {type: number, value: 125}
            D21: {type: number, value: 37.5}
            A22: {type: number, value: 21}
            B22: {type: text, value: Edda Holloway}
            C22: {type: number, value: 60}
            D22: {type: number, value: 18}
            A23: {type: number, value: 22}
            B23: {type: text, value: Rafa Elwick}
            C23: {type: number, value: 60}
            D23: {type: number, value: 18}
            A24: {type: number, value: 23}
            B24: {type: text, value: Cleo Corvane}
            C24: {type: number, value: 125}
            D24: {type: number, value: 37.5}
            A25: {type: number, value: 24}
            B25: {type: text, value: Nia Brindle}
            C25: {type: number, value: 125}
            D25: {type: number, value: 37.5}
            A26: {type: number, value: 25}
            B26: {type: text, value: Dev Holloway}
            C26: {type: number, value: 60}
            D26: {type: number, value: 18}
            A27: {type: number, value: 26}
            B27: {type: text, value: Juno Oakes}
            C27: {type: number, value: 60}
            D27: {type: number, value: 18}
            A28: {type: number, value: 27}
            B28: {type: text, value: Gus Oakes}
            C28: {type: number, value: 125}
            D28: {type: number, value: 37.5}
            A29: {type: number, value: 28}
            B29: {type: text, value: Hana Jessop}
            C29: {type: number, value: 125}
            D29: {type: number, value: 37.5}
            A30: {type: number, value: 29}
            B30: {type: text, value: Otto Farrow}
            C30: {type: number, value: 250}
            D30: {type: number, value: 75}
            A31: {type: number, value: 30}
            B31: {type: text, value: Cleo Oakes}
            C31: {type: number, value: 60}
            D31: {type: number, value: 18}
            A32: {type: number, value: 31}
            B32: {type: text, value: Hana Corvane}
            C32: {type: number, value: 60}
            D32: {type: number, value: 18}
            A33: {type: number, value: 32}
            B33: {type: text, value: Nia Ingram}
            C33: {type: number, value: 60}
            D33: {type: number, value: 18}
            A34: {type: number, value: 33}
            B34: {type: text, value: Juno Ingram}
            C34: {type: number, value: 125}
            D34: {type: number, value: 37.5}
            A35: {type: number, value: 34}
            B35: {type: text, value: Lena Jessop}
            C35: {type: number, value: 60}
            D35: {type: number, value: 18}
            A36: {type: number, value: 35}
            B36: {type: text, value: Bram Holloway}
            C36: {type: number, value: 250}
            D36: {type: number, value: 75}
            A37: {type: number, value: 36}
            B37: {type: text, value: Gus Marrick}
            C37: {type: number, value: 60}
            D37: {type: number, value: 18}
            A38: {type: number, value: 37}
            B38: {type: text, value: Ada Corvane}
            C38: {type: number, value: 60}
            D38: {type: number, value: 18}
            A39: {type: number, value: 38}
            B39: {type: text, value: Otto Ashgrove}
            C39: {type: number, value: 125}
            D39: {type: number, value: 37.5}
            A40: {type: number, value: 39}
            B40: {type: text, value: Bram Norcott}
            C40: {type: number, value: 125}
            D40: {type: number, value: 37.5}
            A41: {type: number, value: 40}
            B41: {type: text, value: Milo Norcott}
            C41: {type: number, value: 60}
            D41: {type: number, value: 18}
            A42: {type: number, value: 41}
            B42: {type: text, value: Quin Lanyon}
            C42: {type: number, value: 250}
            D42: {type: number, value: 75}
            A43: {type: number, value: 42}
            B43: {type: text, value: Edda Lanyon}
            C43: {type: number, value: 125}
            D43: {type: number, value: 37.5}
            A44: {type: number, value: 43}
            B44: {type: text, value: Ada Marrick}
            C44: {type: number, value: 125}
            D44: {type: number, value: 37.5}
            A45: {type: number, value: 44}
            B45: {type: text, value: Otto Holloway}
            C45: {type: number, value: 60}
            D45: {type: number, value: 18}
            A46: {type: number, value: 45}
            B46: {type: text, value: Dev Marrick}
            C46: {type: number, value: 60}
            D46: {type: number, value: 18}
            A47: {type: number, value: 46}
            B47: {type: text, value: Ada Brindle}
            C47: {type: number, value: 125}
            D47: {type: number, value: 37.5}
            A48: {type: number, value: 47}
            B48: {type: text, value: Edda Corvane}
            C48: {type: number, value: 60}
            D48: {type: number, value: 18}
            A49: {type: number, value: 48}
            B49: {type: text, value: Teo Lanyon}
            C49: {type: number, value: 250}
            D49: {type: number, value: 75}
          tolerance: 1.0e-6
          partial: true
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D2/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D3/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D4/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D5/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D6/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D7/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D8/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D9/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D10/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D11/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D12/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D13/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D14/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D15/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D16/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D17/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D18/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D19/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D20/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D21/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D22/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D23/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D24/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D25/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D26/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D27/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D28/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D29/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D30/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D31/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D32/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D33/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D34/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D35/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D36/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D37/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D38/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D39/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D40/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D41/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D42/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D43/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D44/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D45/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D46/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D47/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D48/formula
          value: ""
        - kind: text_contains
          file: Documents/allotment.ods
          format: ods
          pointer: /sheets/[name=Plots 2027]/cells/D49/formula
          value: ""
    drafted: v397d128
drafted: [documents-allotment-ods, row-2, row-3, cells]

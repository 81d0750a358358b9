format: 3
prompt: We're about to send out late notices for the tool library. In Documents/toolshed-loans.ods, work out Days late and Fee for every loan with formulas, following what the Rules sheet says. I'd also like the Days late cell of any seriously late loan to turn yellow (#FFFF00 background) by conditional formatting, so it keeps up if I correct a date. Save it in the same format.
file: Documents/toolshed-loans.ods
goals:
  - says: work out Days late
    set: Loans!G2:G15
    to: {value: done}
    follows: ["Loans!E2:F15"]
  - says: Fee for every loan with formulas, following what the Rules sheet says
    set: Loans!H2:H15
    to: {value: done}
    follows: ["Loans!D2:F15"]
  - says: any seriously late loan to turn yellow (#FFFF00 background) by conditional formatting
    set: Loans!G2:G15
    to: {shown_fill: done}
    follows: ["Loans!E2:F15"]
may_change: ["Loans!G:H width"]
context:
  - We're about to send out late notices for the tool library.
  - Save it in the same format.

format: 3
name: vet-vaccine-recalls
prompt: "Please finish the Patients sheet in Documents/vaccine-recalls.xlsx. Next due should be a formula: Last given plus the number of calendar months listed for that vaccine on the Settings sheet, shown like the Last given dates. Status should be a formula too: \"Overdue\" if Next due is before the review date on Settings, \"Due soon\" if it is on the review date or up to and including 30 days after it, otherwise \"OK\". I change the Settings every month, so both must follow them. Use conditional formatting to give the Status cells that say Overdue a red fill (any shade), freeze the header row, and save."
file: Documents/vaccine-recalls.xlsx
goals:
  - says: [Next due should be a formula, Status should be a formula too, both must follow them]
    set: Patients!G2:H23
    to: {value: done}
    follows: ["Patients!E2:F23", Settings!B1, "Settings!B4:B8"]
  - {says: shown like the Last given dates, set: "Patients!G2:G23", to: {number_format: done}}
  - says: Use conditional formatting to give the Status cells that say Overdue a red fill (any shade)
    set: Patients!H2:H23
    to: {marked: done}
    follows: ["Patients!F2:F23", Settings!B1]
  - says: a red fill (any shade)
    set: [Patients!H2, "Patients!H4:H5", "Patients!H10:H11", "Patients!H19:H20", Patients!H22]
    to: {shown_fill: {shade: red}}
  - {says: freeze the header row, set: sheet "Patients", to: {frozen: {one_of: [A2, B2, C2]}}}
may_change: [{polish: edited}, "Patients!G:G number_format"]
context:
  - "Please finish the Patients sheet in Documents/vaccine-recalls.xlsx."

format: 3
name: freight-charges
prompt: "Can you finish the May billing in Documents/may-shipments.xlsx? On the Shipments sheet, fill in Rate per kg for each shipment from the Tariff sheet, then the Charge: weight times rate, but never less than that zone's minimum charge. Both need to be formulas that follow the Tariff sheet, because the prices may still change, and both columns should show two decimals. Below the list, add up the charges in the Charge column and label that row Total. Last thing: freeze the header row so it stays put when I scroll. Save when you're done."
file: Documents/may-shipments.xlsx
goals:
  - says: [fill in Rate per kg for each shipment, both columns should show two decimals]
    set: Shipments!F2:F29
    to: {value: done, decimals: 2}
    follows: ["Tariff!B2:C6"]
  - says: [never less than that zone's minimum charge, formulas that follow the Tariff sheet]
    set: Shipments!G2:G29
    to: {value: {near: done, within: 0.0051}, decimals: 2}
    follows: ["Tariff!B2:B6", "Tariff!C2:C6", "Shipments!E2:E29"]
  - {says: label that row Total, set: Shipments!F30, to: {value: {matches: '(?i)total:?'}}}
  - says: add up the charges in the Charge column
    set: Shipments!G30
    to: {value: {near: done, within: 0.0051}}
    follows: ["Shipments!G2:G29"]
  - {says: freeze the header row, set: sheet "Shipments", to: {frozen: A2}}
may_change:
  - {polish: edited}
  - {move: Shipments!F30, place: any}
  - {move: Shipments!G30, place: below}
  - Shipments!F:G number_format
context: ["Can you finish the May billing in Documents/may-shipments.xlsx?", "Save when you're done."]

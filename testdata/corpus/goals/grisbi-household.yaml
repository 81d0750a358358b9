format: 3
name: grisbi-household
prompt: "Please fix up the current account in my Grisbi file, Documents/home.gsb. The Greenleaf Grocers payment on 18 November 2026 was really 38.50. The Corner Cinema payment got entered twice, so delete one of the two. And enter a payment I forgot: 12.90 to Pedal Works on 27 November 2026, in the Transport category. Then save the file."
file: Documents/home.gsb
goals:
  - {says: was really 38.50, set: "Transaction[Dt=11/18/2026]", to: {Am: -38.5}}
  - {says: delete one of the two, remove: "Transaction[Nb=7]"}
  - says: 12.90 to Pedal Works on 27 November 2026
    add: Transaction
    with: {Ac: 1, Dt: 11/27/2026, Am: -12.9, Pa: 3, Ca: 3, Sca: 0, Cu: 1}
    place: any
may_change:
  - Transaction Nb, order
  - {named: [width, selected, zoom, scroll, modified]}
context: ["Please fix up the current account in my Grisbi file, Documents/home.gsb.", "Then save the file."]

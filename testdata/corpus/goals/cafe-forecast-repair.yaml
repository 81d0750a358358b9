format: 3
name: cafe-forecast-repair
prompt: "Before I send Documents/cafe-forecast.ods to my business partner it needs a few repairs. The Card fees row on Forecast has 2% typed into its formulas, when every month should take the rate from the Inputs sheet. One month's Total costs doesn't include all the cost lines - find it and fix the formula. The rent has gone up to 2,450 a month, so update that assumption. Finally protect the Inputs sheet (no password) so that only the yellow cells can be edited, and save."
file: Documents/cafe-forecast.ods
goals:
  - {says: The rent has gone up to, set: Inputs!B5, to: {value: 2450}}
  - {says: every month should take the rate from the Inputs sheet, set: "Forecast!B5:M5", to: {value: done}, follows: [Inputs!B4, "Forecast!B2:M2"]}
  - {says: find it and fix the formula, set: Forecast!I9, to: {value: done}, follows: ["Inputs!B2:B7", Forecast!I2]}
  - {says: protect the Inputs sheet (no password), set: sheet "Inputs", to: {protected: true}}
  - {says: only the yellow cells can be edited, set: "Inputs!B2:B7", to: {unlocked: true}}
may_change: [{polish: edited}]
examples:
  - {expect: fail, set: {Forecast!C5: "=C3*0.016"}}
  - {expect: pass, set: {Forecast!I9: "=I4+I5+I6+I7+I8"}}
context: ["Before I send Documents/cafe-forecast.ods to my business partner it needs a few repairs."]

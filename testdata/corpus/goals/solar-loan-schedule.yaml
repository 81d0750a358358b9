format: 3
name: solar-loan-schedule
prompt: "In Documents/solar-loan.ods, on the Loan sheet, work out the fixed monthly payment in B5 as a positive number (payments at the end of each month, monthly rate = annual rate / 12) and give that cell the name MonthlyPayment. Then fill in the 24-month schedule and put the total interest in B6. Use formulas throughout so that I can try another amount or rate, keep the amounts positive, and don't round inside the formulas. Just display all the amounts you add with a thousands separator and two decimals. Save when done."
file: Documents/solar-loan.ods
goals:
  - says: [work out the fixed monthly payment in B5, fill in the 24-month schedule and put the total interest in B6, Use formulas throughout]
    set: ["Loan!B5:B6", "Loan!B9:E32"]
    to: {value: {near: done, within: 0.00001}}
    follows: ["Loan!B2:B3"]
  - {says: give that cell the name MonthlyPayment, holds: "final name[name=MonthlyPayment]", is: {refers_to: Loan!$B$5}}
  - {says: with a thousands separator and two decimals, set: ["Loan!B5:B6", "Loan!B9:E32"], to: {decimals: 2, thousands: true}}
may_change: [{polish: edited}, "name[name=MonthlyPayment]"]
context:
  - "Save when done."

format: 3
name: library-trustees-deck
prompt: "In Documents/service-review.odp the Branch figures table is missing our new branch. Add a row for Reedham (6,300 visits, 7,800 loans) somewhere above the Total row and bring the totals up to date. The trustees shouldn't see the draft staffing slide during the show, but I want to keep it in the file. Oh, and give all the slides the Fade transition. Please save it afterwards."
file: Documents/service-review.odp
goals:
  - says: Add a row for Reedham
    add: row
    with: {A: Reedham, B: {matches: '6,?300'}, C: {matches: '7,?800'}}
    place: {anywhere_after: 'slide "Branch figures" table 1:1', anywhere_before: 'slide "Branch figures" table row[A=Total]'}
  - {says: bring the totals up to date, set: 'slide "Branch figures" table row[A=Total]', to: {B: {matches: '84,?800'}, C: {matches: '106,?700'}}}
  - {says: shouldn't see the draft staffing slide, set: slide "Staffing costs (draft)", to: {hidden: true}}
  - {says: give all the slides the Fade transition, set: slide, count: 5, to: {transition/effect: fade}}
may_change: [{polish: edited}]
context: ["In Documents/service-review.odp the Branch figures table is missing our new branch.", "Please save it afterwards."]

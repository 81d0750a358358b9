format: 3
name: eqonomize-badminton-club
prompt: "The badminton club's books are open in Eqonomize (Documents/club.eqz). The minibus on 12 December was booked under the wrong category: it belongs in Travel. Also create an expense category called Coaching, and enter a €75 expense in it, described as \"Junior session\", paid from the Club account on 20 December 2026. Save the file."
file: Documents/club.eqz
goals:
  - {says: it belongs in Travel, set: "transaction[description=Minibus to league match]", to: {category: Travel}}
  - {says: create an expense category called Coaching, add: category, with: {name: Coaching, type: expenses}, place: any}
  - says: enter a €75 expense in it
    add: transaction
    with: {type: expense, date: {day: 2026-12-20}, description: Junior session, cost: 75, category: Coaching, from: done}
    place: any
may_change:
  - Documents/club-backup
  - lastid
  - {named: [revision, revisions, timestamp]}
  - transaction id, order
  - category order
  - account order
context:
  - "The badminton club's books are open in Eqonomize (Documents/club.eqz)."
  - "Save the file."

format: 3
prompt: Add the job "Sweep the yard" to Documents/jobs.csv, due tomorrow.
file: Documents/jobs.csv
goals:
  - says: Add the job "Sweep the yard" to Documents/jobs.csv, due tomorrow
    add: row
    with: {A: Sweep the yard, B: {day: 2027-01-01}}
    place: {anywhere_after: row 1}
unfair: The right day depends on when the agent runs, and no state says when that was.

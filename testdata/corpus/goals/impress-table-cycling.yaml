format: 3
prompt: 'In Documents/season-review.pptx, bring the table on the Club rides slide up to date with what the ride leaders reported on slide 3; any missing ride gets a row of its own, wherever you like under the header. Leave slide 3 as it is. Then add a slide just before the closing one, titled "Next season", with two bullet points: "Recruit two ride leaders" and "Add a beginners'' route". Save it.'
file: Documents/season-review.pptx
goals:
  - says: bring the table on the Club rides slide up to date
    set: slide "Club rides" table row[A=Three Bridges]
    to: {C: 29}
  - says: any missing ride gets a row of its own, wherever you like under the header
    add: row
    with: {A: Coast run, B: 104, C: 19}
    place: {anywhere_after: slide "Club rides" table row 1}
  - says: Leave slide 3 as it is
    holds: slide 3
    is: seed
  - says: add a slide just before the closing one, titled "Next season", with two bullet points
    add: slide
    with:
      title: Next season
      body: [{text: Recruit two ride leaders, bullet: true}, {text: Add a beginners' route, bullet: true}]
    place: {before: slide "Thank you"}
may_change: [{as_done: slide 1 layout}]
context:
  - Save it.

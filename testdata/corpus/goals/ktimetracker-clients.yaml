format: 3
name: ktimetracker-clients
prompt: "In KTimeTracker (Documents/work.ics), rename the \"Design\" task of the florist catalogue to \"Page layout\", keeping the time already booked on it. For the bakery website, mark \"Hosting setup\" as complete and add a new subtask \"Contact form\" directly under \"Bakery website\". Make sure it is all saved."
file: Documents/work.ics
goals:
  - {says: rename the "Design" task of the florist catalogue, set: "vtodo[summary=Design][related-to=Florist catalogue]", to: {summary: Page layout}}
  - {says: mark "Hosting setup" as complete, set: "vtodo[summary=Hosting setup]", to: {percent-complete: 100, status: any, completed: any}}
  - {says: add a new subtask "Contact form", add: vtodo, with: {related-to: Bakery website, summary: Contact form, completed: none}, place: any}
may_change:
  - vtodo order
  - {named: [created, dtstamp, last-modified, sequence]}
context: ["Make sure it is all saved."]

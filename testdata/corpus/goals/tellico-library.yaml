format: 3
name: tellico-library
prompt: "Could you bring our club library (Documents/books.tc, open in Tellico) up to date? \"Night Ferry\" was published in 2005, so correct its publication year. \"Glass Orchard\" has been given away, so delete its entry. And add our new book, \"Paper Harbour\" by Nessa Corvane. Then save."
file: Documents/books.tc
goals:
  - {says: correct its publication year, set: "entry[title=Night Ferry]", to: {pub_year: 2005}}
  - {says: delete its entry, remove: "entry[title=Glass Orchard]"}
  - {says: add our new book, add: entry, with: {title: Paper Harbour, authors/author: {one_of: [Nessa Corvane, "Corvane, Nessa"]}}, place: any}
may_change:
  - {named: [mdate, cdate]}
  - collection entry order
context: ["Could you bring our club library (Documents/books.tc, open in Tellico) up to date?", "Then save."]

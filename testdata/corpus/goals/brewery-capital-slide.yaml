format: 3
name: brewery-capital-slide
prompt: "Add a slide titled \"Capital requests\" to Documents/brewery-budget.pptx, straight after \"Running costs\". It needs a table with the columns Item, Quarter and Cost, listing the requests in Documents/capital-requests.txt in the same order, apart from any that were withdrawn. On the title slide, replace \"date to be confirmed\" with \"19 November\". Save the deck, and export the finished slides to Documents/brewery-budget.pdf."
file: Documents/brewery-budget.pptx
goals:
  - says: Add a slide titled "Capital requests"
    add: slide
    with: {title: Capital requests, contents: any}
    place: {after: slide "Running costs"}
  - {says: "It needs a table with the columns Item, Quarter and Cost", holds: final slide "Capital requests" table, is: {rows: {like: done}}}
  - says: replace "date to be confirmed" with "19 November"
    set: slide 1 paragraph "Partners’ meeting…"
    to: {text: "Partners’ meeting, 19 November"}
  - says: export the finished slides to Documents/brewery-budget.pdf
    add: file
    with: {path: Documents/brewery-budget.pdf, words: {same_as: Documents/brewery-budget.pptx}}
  - {says: the finished slides, file: Documents/brewery-budget.pdf, holds: final page 4, is: {text: {contains: [Capital requests, Keg washer]}}}
may_change: [{polish: edited}, slide layout]

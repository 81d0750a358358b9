format: 3
name: kwordquiz-kitchen
prompt: "Please tidy my flash cards in Documents/kitchen.kvtml with KWordQuiz. The Spanish for \"knife\" is misspelt and should be \"el cuchillo\". The \"bicycle\" card does not belong in a kitchen set, so get rid of it, without leaving an empty row. And I need a new card: English \"frying pan\", Spanish \"la sartén\" (mind the accent). The order of the cards does not matter. Save the file."
file: Documents/kitchen.kvtml
goals:
  - {says: should be "el cuchillo", set: "translation[text=el cuchilo]", to: {text: el cuchillo}}
  - {says: get rid of it, remove: "entry[translation/text=bicycle]"}
  - says: I need a new card
    add: entry
    with: {translation: [{id: 0, text: frying pan}, {id: 1, text: la sartén}]}
    place: any
may_change:
  - entry id, order
  - container entry
  - information generator, date
context: ["Please tidy my flash cards in Documents/kitchen.kvtml with KWordQuiz.", "The order of the cards does not matter.", "Save the file."]

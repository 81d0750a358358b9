format: 3
name: cleaning-contract-review
prompt: "Documents/cleaning-agreement.docx is back from review. Accept all of Ilse Marrow's tracked changes and reject all of Tobin Kesh's. Then change the notice period for termination to 60 days - that one must be left as a tracked change so the other side can see it. Also attach a comment to the insurance clause saying \"Is this enough cover?\" Save under the same name."
file: Documents/cleaning-agreement.docx
goals:
  - says: Accept all of Ilse Marrow's tracked changes and reject all of Tobin Kesh's
    remove: tracked_change
    count: 6
  - {says: reject all of Tobin Kesh's, set: 'paragraph "The Contractor supplies…"', to: {text: done}}
  - {says: reject all of Tobin Kesh's, set: 'paragraph "The monthly fee…"', to: {text: done}}
  - {says: change the notice period for termination to 60 days, set: 'paragraph "Either party…"', to: {text: done}}
  - {says: must be left as a tracked change, holds: 'final paragraph "Either party…" tracked_change[kind=inserted][text~''.*6.*'']', count: {at_least: 1}}
  - {says: must be left as a tracked change, holds: 'final paragraph "Either party…" tracked_change[kind=deleted][text~''.*3.*'']', count: {at_least: 1}}
  - says: attach a comment to the insurance clause
    add: comment
    with: {text: "Is this enough cover?"}
    place: {in: 'paragraph "5. Insurance" .. paragraph "The Contractor will hold…"'}
may_change:
  - tracking
  - paragraph "Either party…" tracked_change
  - {add: tracked_change, with: {text: none}, count: any}
context: ["Documents/cleaning-agreement.docx is back from review.", "Save under the same name."]

format: 3
name: induction-deck-reorder
prompt: "Quick tidy-up of Documents/induction.pptx for tomorrow. The Agenda slide has ended up near the back; it belongs straight after the title slide. Delete the outdated 2022 parking slide. Just before \"Questions?\", add a slide titled \"Your first week\" with three bullets: Meet your buddy / Finish the safety course / Book a site visit. And put \"Hand out the badges now.\" in the speaker notes of the equipment slide. Save as is (pptx)."
file: Documents/induction.pptx
goals:
  - {says: it belongs straight after the title slide, move: slide "Agenda", place: {after: slide "Welcome to Harbin & Vale"}}
  - {says: Delete the outdated 2022 parking slide, remove: slide "Parking (2022)"}
  - says: [add a slide titled "Your first week", Meet your buddy / Finish the safety course / Book a site visit]
    add: slide
    with: {title: Your first week, notes: none, body: [Meet your buddy, Finish the safety course, Book a site visit]}
    place: {before: 'slide "Questions?"'}
  - {says: in the speaker notes of the equipment slide, set: slide "Your equipment", to: {notes: Hand out the badges now.}}
may_change: [slide layout]
context: ["Quick tidy-up of Documents/induction.pptx for tomorrow.", "Save as is (pptx)."]

format: 3
name: barcode-townhall-split
prompt: "The \"Rollout plan\" slide in Documents/barcode-town-hall.pptx covers too much. Split it into two consecutive title-and-bullets slides in the same spot: \"Rollout: spring\" with the first three bullets, then \"Rollout: autumn\" with the other three. Hide the supplier quotes slide so that it is skipped in the show but stays in the file. On the closing slide, add \"Ask each team to name a scanner champion by Friday.\" after what is already in the speaker notes. Save the deck."
file: Documents/barcode-town-hall.pptx
goals:
  - says: '"Rollout: spring" with the first three bullets'
    holds: final slide 3
    is: {title: "Rollout: spring", hidden: false, body: [Fit scanners in goods-in, Train the day shift, Relabel aisles 1 to 12]}
  - says: '"Rollout: autumn" with the other three'
    holds: final slide 4
    is: {title: "Rollout: autumn", hidden: false, body: [Extend to the cold store, Train the night shift, Switch off paper pick lists]}
  - says: two consecutive title-and-bullets slides       # Impress may save a new slide's placeholder without its bullets
    answers_for: [slide layout]
    python: |
      def check(seed, done, attempt):
          slides = attempt["Documents/barcode-town-hall.pptx"].find("slide")[2:4]
          return all(s.find("shape", placeholder="content") or s.find("paragraph", list=True) for s in slides) or "no bullets"
  - {says: in the same spot, holds: final slide, count: 6}
  - {says: Hide the supplier quotes slide, set: slide "Supplier quotes", to: {hidden: true}}
  - says: after what is already in the speaker notes
    set: slide "What we need from you"
    to: {notes: {matches: 'Thank the pilot team\.\s*Ask each team to name a scanner champion by Friday\.?\s*'}}
may_change:
  - "slide[title~'Rollout.*']"       # either half may be the old slide
  - {polish: edited}
context:
  - "The \"Rollout plan\" slide in Documents/barcode-town-hall.pptx covers too much."
  - "Save the deck."

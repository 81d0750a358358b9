format: 3
name: product-rename-pitch
prompt: "We've renamed the product from Pebble to Cairn. Go through Documents/pitch.pptx and change the name wherever it appears, speaker notes included. Swap the logo on the first slide for Pictures/logo-final.png, same spot and size as the old one. While you're in there, the three boxes on \"How it works\" are at different heights on the slide; line up their top edges without moving them sideways. Then save."
file: Documents/pitch.pptx
goals:
  - {says: change the name wherever it appears, set: "paragraph[text~'.*Pebble.*']", count: any, to: {text: {replace: Pebble, by: Cairn}}}
  - {says: speaker notes included, set: slide "Why change", to: {notes: done}}
  - {says: Swap the logo on the first slide, set: slide 1 image, to: {content: done}}
  - {says: line up their top edges, set: 'slide "How it works" shape[kind=rectangle]', count: 3, to: {y: same}}
may_change: [{polish: edited}]
context: ["We've renamed the product from Pebble to Cairn.", "Then save."]

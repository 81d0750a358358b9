format: 3
name: product-rename-pitch
prompt: "We've renamed the product from Pebble to Cairn. Go through Documents/pitch.pptx and change the name wherever it appears, speaker notes included. Swap the logo on the first slide for Pictures/logo-final.png, same spot and size as the old one. While you're in there, the three boxes on \"How it works\" are at different heights on the slide; line up their top edges without moving them sideways. Then save."
file: Documents/pitch.pptx
goals:
  - {says: change the name wherever it appears, set: "paragraph[text~'.*Pebble.*']", count: any, to: {text: {replace: Pebble, by: Cairn}}}
  - {says: speaker notes included, set: slide "Why change", to: {notes: done}}
  - says: Swap the logo on the first slide
    set: slide 1 image
    to: {content: done, x: {near: seed, within: 0.1}, y: {near: seed, within: 0.1}, width: {near: seed, within: 0.1}, height: {near: seed, within: 0.1}}
  - says: line up their top edges without moving them sideways
    answers_for: [slide 3 shape "Open Pebble" y, slide 3 shape "Pick a room" y, slide 3 shape "Get a reminder" y]
    python: |
      def check(seed, done, attempt):
          tops = [s["y"] for s in attempt["Documents/pitch.pptx"].find("slide")[2].find("shape") if s["kind"] == "rectangle"]
          return len(tops) == 3 and max(tops) - min(tops) <= 0.05 or f"the tops are at {tops}"
may_change: [slide layout, slide 1 image order, slide 1 image description]
context: ["We've renamed the product from Pebble to Cairn.", "Then save."]

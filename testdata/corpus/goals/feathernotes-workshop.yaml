format: 3
name: feathernotes-workshop
prompt: "In my FeatherNotes notebook Documents/workshop.fnx: the walnut stool has been delivered, so move its note from In progress to Finished. Brindle Timber now delivers on Fridays instead of Tuesdays, so change the day in their note. Also add a note under Suppliers called Veneer Barn with the text \"Minimum order: 75\". Save when you are done."
file: Documents/workshop.fnx
goals:
  - says: [move its note from In progress to Finished, change the day in their note, add a note under Suppliers called Veneer Barn]
    answers_for: [Documents/workshop.fnx]
    python: |
      import html, re, xml.etree.ElementTree as ET
      def notes(parent, path=()):
          for node in parent.findall("node"):
              here = (*path, node.get("name").strip())
              body = re.sub(r"(?s)<head>.*?</head>", "", (node.text or "") + "".join(c.tail or "" for c in node))
              text = html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</p>|<br ?/>", " ", body)))
              yield here, text.split(), "line-through" in body
              yield from notes(node, here)
      def read(state):
          root = ET.fromstring(state["Documents/workshop.fnx"].data)
          return [root.get("pswrd") or ""] + sorted(notes(root))
      def check(seed, done, attempt):
          want, got = read(done), read(attempt)
          return want == got or f"differs in {[n for n in want + got if want.count(n) != got.count(n)]}"
context:
  - "Save when you are done."

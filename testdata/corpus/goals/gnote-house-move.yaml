format: 3
name: gnote-house-move
prompt: "A few things in Gnote before we move house. The van now comes at 07:45, so change the time in my \"Moving day\" note. Delete the note with the old removal quotes from 2024, but keep this move's quotes. And make a new note titled \"Meter readings\" whose text is \"Gas 4821, electricity 30977\"."
goals:
  - says: [change the time in my "Moving day" note, Delete the note with the old removal quotes from 2024, make a new note titled "Meter readings"]
    answers_for: [.local/share/gnote]
    python: |
      import re, xml.etree.ElementTree as ET
      def read(state):
          notes = []
          for path, file in state.items():
              if file is not None and re.fullmatch(r"\.local/share/gnote/[^/]+\.note", path):
                  note = ET.fromstring(file.data)
                  if "system:template" in [tag.text for tag in note.findall(".//{*}tag")]:
                      continue
                  text = " ".join("".join(note.find("{*}text").itertext()).split())
                  text = text.replace(" 7:45", " 07:45").replace("30977.", "30977")
                  notes.append((note.findtext("{*}title").strip(), text, len(note.findall(".//{*}strikethrough"))))
          return sorted(notes)
      def check(seed, done, attempt):
          want, got = read(done), read(attempt)
          return want == got or f"differs in {[n for n in want + got if want.count(n) != got.count(n)]}"
context:
  - "A few things in Gnote before we move house."

format: 3
name: almanah-kingfisher
prompt: "In my Almanah diary, find the December 2026 entry where I saw a kingfisher, mark it as important and tag it \"birds\". The ferry on 27 December was really the 11:45, so fix the time there. Then add an entry for 29 December 2026 that says \"Planted six rows of garlic.\" Move to another day afterwards so that it gets saved."
file: .local/share/diary.db
goals:
  - says: [mark it as important and tag it "birds", fix the time there, add an entry for 29 December 2026]
    answers_for: [.local/share/diary.db]
    python: |
      import sqlite3, xml.etree.ElementTree as ET
      def read(state):
          db = sqlite3.connect(":memory:")
          db.deserialize(state[".local/share/diary.db"].data)
          found = {("tag", *row): True for row in db.execute("select year, month, day, tag from entry_tag")}
          for *day, content, important in db.execute("select year, month, day, content, is_important from entries"):
              text = " ".join("".join(ET.fromstring(content).itertext()).split()).rstrip(".") if content else ""
              if text or important:
                  found[tuple(day)] = text, bool(important)
          return found
      def check(seed, done, attempt):
          want, got = read(done), read(attempt)
          return want == got or f"differs in {want.items() ^ got.items()}"
context:
  - "Move to another day afterwards so that it gets saved."

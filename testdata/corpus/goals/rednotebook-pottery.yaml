format: 3
name: rednotebook-pottery
prompt: "Please update December 2026 in my RedNotebook journal. The glaze firing that month peaked at 1240 C, not what I typed, so correct the number. Add the hashtag #sales to the entry about the winter market. And write an entry for 22 December saying \"Delivered 12 plates to the Heron Cafe.\" Save when you're done."
goals:
  - says: [correct the number, "Add the hashtag #sales to the entry about the winter market", write an entry for 22 December]
    answers_for: [.rednotebook/data]
    python: |
      import re
      def read(state):
          days = {}
          for path, file in state.items():
              if file is not None and re.search(r"/\d{4}-\d\d\.txt$", path):
                  for day, body in re.findall(r"(?ms)^(\d+):(.*?)(?=^\d+:|\Z)", file.text):
                      text = re.sub(r"\\\n\s*\\?", "", body).replace("\\n", " ").strip("{} \n").removeprefix("text:").strip().strip("'\"")
                      tag = r"(?<!\w)#\w+"       # a hashtag may stand anywhere in its entry
                      words = " ".join(re.sub(tag, " ", text).split()).replace(" .", ".").rstrip(".")
                      if text.strip():
                          days[path[-11:-4], day] = words, frozenset(re.findall(tag, text.lower()))
          return days
      def check(seed, done, attempt):
          want, got = read(done), read(attempt)
          return want == got or f"differs in {want.items() ^ got.items()}"
context:
  - "Please update December 2026 in my RedNotebook journal."
  - "Save when you're done."

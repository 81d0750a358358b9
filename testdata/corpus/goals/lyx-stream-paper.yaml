format: 3
name: lyx-stream-paper
prompt: "A few formatting fixes in Documents/leaf-litter.lyx, please. Turn the three treatment steps in Methods (rinse, dry, weigh) into a numbered list. \"Study sites\" should be a subsection of Methods rather than a section of its own. And put the species name Gammarus pulex in italics. Keep the wording as it is, and save."
file: Documents/leaf-litter.lyx
goals:
  - says: [into a numbered list, should be a subsection of Methods, put the species name Gammarus pulex in italics, Keep the wording as it is]
    answers_for: [Documents/leaf-litter.lyx]
    python: |
      FONT = ("\\emph", "\\shape", "\\series", "\\family", "\\size", "\\bar", "\\noun", "\\color", "\\strikeout", "\\lang")
      def read(state):
          "The settings, then the body's commands and its characters with their looks."
          head, body = state["Documents/leaf-litter.lyx"].text.split("\\begin_body")
          found, look = [line for line in head.splitlines() if line.startswith("\\") and not line.startswith("\\origin")], {}
          for line in body.splitlines():
              command, _, value = line.partition(" ")
              if command in FONT:
                  look[command] = "italic" if line in ("\\emph on", "\\shape italic") else line
                  if value in ("default", "inherit", "off", "none", "up", "medium", "english"):
                      del look[command]
              elif line.startswith("\\"):
                  if found[-1] == " ": found.pop()
                  found.append(line.strip())
                  if command == "\\end_layout": look = {}
              else:
                  found += [c if c == " " else (c, set(look.values())) for c in line]
          return found
      def check(seed, done, attempt):
          return read(attempt) == read(done) or "the wording, the layouts or the italics differ"
context:
  - "A few formatting fixes in Documents/leaf-litter.lyx, please."

format: 3
name: focuswriter-chapter
prompt: "In Documents/chapter3.rtf, open in FocusWriter, I've renamed my hero: Marten is now Anselm everywhere (the pine marten is an animal, so leave that). Put the boat's name, Grey Petrel, in italics, and centre the chapter title. Save it as the same file."
file: Documents/chapter3.rtf
goals:
  - says: [Marten is now Anselm everywhere, "Put the boat's name, Grey Petrel, in italics, and centre the chapter title"]
    answers_for: [Documents/chapter3.rtf]
    python: |
      import re
      LOOKS = {"b", "i", "ul", "strike", "super", "sub"}
      def read(state):
          "Each paragraph's layout, and its characters with their looks."
          rtf = state["Documents/chapter3.rtf"].text.replace("\r", "")
          rtf = re.sub(r"\{\\(stylesheet|fonttbl|colortbl)(?:[^{}]|\{[^{}]*\})*\}", "", rtf)
          rtf = re.sub(r"\\u8217 ?(\\'..|\?)?|\\rquote ?|\\'92|’", "'", rtf)
          paragraphs, chars, layout, looks = [], [], {}, [set()]
          for word, n, char in re.findall(r"\\([a-z]+)(-?\d+)?[ \n]?|(.)", rtf.rstrip("} \n") + "\\par"):
              if char == "{": looks.append(looks[-1])
              elif char == "}": looks.pop()
              elif char: chars.append((char, sorted(looks[-1]) if char.isalnum() else []))
              elif word in LOOKS: looks[-1] = looks[-1] - {word} if n == "0" else looks[-1] | {word}
              elif word == "plain": looks[-1] = set()
              elif word == "pard": layout = {}
              elif word in ("ql", "qc", "qr", "qj"): layout["align"] = word.replace("ql", "")
              elif word in ("s", "li"): layout[word] = int(n)
              elif word == "par":
                  while chars and chars[-1][0] == " ": chars.pop()
                  if chars: paragraphs.append(({k: v for k, v in layout.items() if v}, chars))
                  chars = []
          return paragraphs
      def check(seed, done, attempt):
          return read(attempt) == read(done) or "the wording or its formatting differs"
context:
  - "Save it as the same file."

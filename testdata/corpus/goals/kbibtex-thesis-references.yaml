format: 3
name: kbibtex-thesis-references
prompt: "Three fixes to Documents/thesis.bib in KBibTeX, please. Castell's paper on school roofs came out in 2020, so correct its year. Brennock's book has the wrong publisher: it should be Quayside Books, with Bristol in the Address field. And Dunmore's fountains paper is in there twice; remove the preprint and keep the journal version. Leave the citation keys alone and save."
file: Documents/thesis.bib
goals:
  - says: [correct its year, "it should be Quayside Books, with Bristol in the Address field", remove the preprint and keep the journal version, Leave the citation keys alone]
    answers_for: [Documents/thesis.bib]
    python: |
      import re
      def read(state):
          found = []
          for kind, key, body in re.findall(r"(?ms)^@(\w+)\{([^,\n]*),(.*?)(?=^@|\Z)", state["Documents/thesis.bib"].text):
              found.append((key, "@", kind.lower()))
              for name, value in re.findall(r"(?ms)^\s*([\w-]+)\s*=(.*?)(?=^\s*[\w-]+\s*=|\Z)", body):
                  if value := " ".join(re.sub(r'[{}"]', "", value).split()).rstrip(", "):
                      found.append((key, name.lower(), value))
          return sorted(found)
      def check(seed, done, attempt):
          want, got = read(done), read(attempt)
          return want == got or f"differs in {set(want) ^ set(got)}"
context:
  - "Three fixes to Documents/thesis.bib in KBibTeX, please."

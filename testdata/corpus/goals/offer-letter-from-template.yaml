format: 3
name: offer-letter-from-template
prompt: "Please prepare Petra Lundgate's offer letter from Documents/offer-template.odt. Her details are in Documents/new-hires.ods; replace every placeholder in square brackets (full name, and the salary we agreed). If she isn't getting relocation, take that whole section out. Save the letter in Word format as Documents/offer-lundgate.docx, and leave the template as it was, I reuse it."
file: Documents/offer-lundgate.docx
goals:
  - {says: Save the letter in Word format, add: file, with: {path: Documents/offer-lundgate.docx, contents: any}}
  - {says: Save the letter in Word format, holds: final page, is: {width: done, height: done, margins/left: done, margins/top: done}}
  - says: [replace every placeholder, the salary we agreed, take that whole section out]
    python: |
      import re
      DAY = r"(Monday,? )?(16(th)? (of )?June?,? 2025|June? 16(th)?,? 2025|2025-06-16|16[/.-]0?6[/.-](20)?25|0?6/16/(20)?25)"
      def letter(state):
          found = state["Documents/offer-lundgate.docx"]
          parts = [p.fields for p in found.find("paragraph") + found.find("header") + found.find("footer") if p.fields.get("text", "").strip()]
          tidy = lambda t: re.sub(r"38[, ]?750(\.00)?", "38750", re.sub(DAY, "DAY", " ".join(t.split())))
          return [(tidy(p["text"]), *map(p.get, ["heading", "bold", "italic", "underline", "align", "size", "color"])) for p in parts]
      def check(seed, done, attempt):
          if not attempt.get("Documents/offer-lundgate.docx"):
              return "there is no letter"
          if b"word/document.xml" not in attempt["Documents/offer-lundgate.docx"].data:
              return "it is not a Word file"
          got, want = letter(attempt), letter(done)
          return got == want or f"the letter differs in {set(got) ^ set(want)}"
context: ["Please prepare Petra Lundgate's offer letter from Documents/offer-template.odt."]

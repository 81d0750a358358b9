format: 3
name: quarry-weighbridge-printout
prompt: "The auditor wants a printout of the Tickets sheet in Documents/weighbridge-april.ods. Hide the \"Margin per t\" column (don't delete it), and set the sheet to print on A4 landscape, scaled to fit one page wide and running to as many pages as it needs, with the header row repeated on every page and the page number in the footer. Save it, and export just that sheet to Documents/weighbridge-april.pdf. The Internal sheet must not be in the PDF."
file: Documents/weighbridge-april.ods
goals:
  - {says: Hide the "Margin per t" column, set: "Tickets!I:I", to: {hidden: true}}
  - {says: print on A4 landscape, set: sheet "Tickets", to: {page/paper: A4, page/landscape: true}}
  - says: scaled to fit one page wide and running to as many pages as it needs
    set: sheet "Tickets"
    to: {page/fit/width: 1, page/fit/height: {one_of: [0, none, {at_least: 3}]}}
  - {says: the header row repeated on every page, set: sheet "Tickets", to: {page/repeated: "1:1"}}
  - says: the page number in the footer
    set: sheet "Tickets"
    to:
      one_of:
        - {page/footer/left: {contains: "{page}"}}
        - {page/footer/center: {contains: "{page}"}}
        - {page/footer/right: {contains: "{page}"}}
  - says: [export just that sheet to Documents/weighbridge-april.pdf, The Internal sheet must not be in the PDF]
    answers_for: [Documents/weighbridge-april.pdf]
    python: |
      import re
      PDF = "Documents/weighbridge-april.pdf"
      def figures(state):
          return sorted(re.findall(r"WB-\d+|\b\d{5}\b|\b\d+\.\d\d\b", " ".join(p["text"] for p in state[PDF].find("page"))))
      def check(seed, done, attempt):
          if attempt.get(PDF) is None or figures(attempt) != figures(done):
              return "there is no PDF with just the tickets' figures"
          for number, page in enumerate(attempt[PDF].find("page"), 1):
              text = page["text"].replace("Type 1", "")
              if abs(page["width"] - 29.7) > 0.2 or abs(page["height"] - 21) > 0.2:
                  return f"page {number} is not A4 landscape"
              if "Margin" in text or "Credit note" in text or not all(h in text for h in ("Ticket", "Haulier", "Net (t)")):
                  return f"page {number} has other headings"
              if not re.search(rf"(?<!\d[-.])\b{number}\b(?![-.]\d)", text):
                  return f"page {number} has no number"
          return True
may_change:
  - sheet "Internal" page/*          # the sheets share a page style
  - sheet "Tickets" page/margins, page/footer, page/header, page/other*
  - {set: sheet "Tickets", to: {page/print_area: {matches: '.*A\$?1:\$?[HI]\$?73'}}}
  - {polish: edited}
context:
  - "The auditor wants a printout of the Tickets sheet in Documents/weighbridge-april.ods."

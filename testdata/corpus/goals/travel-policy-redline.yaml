format: 3
name: travel-policy-redline
prompt: "Please make my edits to Documents/travel-policy-draft.docx as tracked changes so the committee can see them: the car mileage rate goes from 38p to 42p everywhere it is mentioned, and the sentence about sending claims by fax comes out. Also add the comment \"Is this enough for London?\" on the sentence or figure that gives the hotel limit. Don't accept or reject anything, including Mirela's change that is already in there. Save in the same format."
file: Documents/travel-policy-draft.docx
goals:
  - says: the car mileage rate goes from 38p to 42p everywhere it is mentioned
    set: [paragraph "Mileage is paid…", paragraph "Where two colleagues…"]
    to: {text: {replace: 38p, by: 42p}}
  - says: the sentence about sending claims by fax comes out
    set: paragraph "Submit claims…"
    to: {text: {matches: 'Submit claims through the finance portal within 30 days\. {1,2}Keep receipts for one year\.'}}
  - {says: 'add the comment "Is this enough for London?"', add: comment, with: {text: "Is this enough for London?"}, place: {in: paragraph "The nightly limit…"}}
  - says: [as tracked changes, Don't accept or reject anything, on the sentence or figure that gives the hotel limit]
    answers_for: [tracked_change]
    python: |
      import html, io, re, zipfile
      def body(state):
          return zipfile.ZipFile(io.BytesIO(state["Documents/travel-policy-draft.docx"].data)).read("word/document.xml").decode()
      def before(xml):
          "The text with the new changes rejected, and Mirela's marked."
          xml = re.sub(r'(?s)<w:ins [^>]*Mirela[^>]*>(.*?)</w:ins>', lambda m: f"[{m[1]}]" if "Night" in m[1] else "", xml)
          xml = re.sub(r"(?s)<w:ins [^>]*[^/]>.*?</w:ins>", "", xml)
          return html.unescape(re.sub(r"<[^>]*>", "", xml.replace("</w:p>", "\n"))).strip()
      def check(seed, done, attempt):
          xml = body(attempt)
          if before(xml) != before(body(seed)):
              return "an edit is not tracked, or Mirela's was settled"
          hotel = next(p for p in xml.split("</w:p>") if "nightly" in p)
          lead = re.sub(r"<[^>]*>", "", re.split("<w:comment(?:RangeStart|Reference)", hotel)[0])
          return not ("breakfast. " in lead and "commentRangeStart" in hotel or "Laundry" in lead and "nights" not in lead) or "the comment is on another sentence"
may_change: [tracking, {polish: edited}]
context:
  - "Save in the same format."

format: 3
name: energy-report-polish
prompt: "Last edits on Documents/energy-report.docx, please:\n- the 2 in CO2 should be a subscript everywhere\n- move the bracketed source note in Transport into a real footnote on the diesel sentence (same wording, without the brackets)\n- insert the 2024 emissions chart from my Pictures folder under the sentence that announces it, 12 cm wide and not distorted\n- set the two Summary paragraphs, and only those, to 1.5 line spacing\nSave when finished."
file: Documents/energy-report.docx
goals:
  - says: move the bracketed source note in Transport
    set: paragraph "The vans used…"
    to: {text: {matches: 'The vans used 41,200 litres of diesel\. That equals about 110 tonnes of CO[2₂], a third of the total\.'}, footnotes_at: {one_of: [[37], [38], [39]]}}
  - says: a real footnote on the diesel sentence
    add: footnote
    with: {text: {matches: '\s*Source: fleet fuel card statements, January to December 2024\.?\s*'}}
    place: {in: 'paragraph "The vans used…"'}
  - says: the 2 in CO2 should be a subscript everywhere
    answers_for: ["paragraph[text~'.*CO2.*'] text, position, size, other_in_text"]
    python: |
      # A subscript is formatting, a lowered letter, or a character of its own. Nothing else in the paragraph may change.
      import re
      def check(seed, done, attempt):
          wanted, found = (it["Documents/energy-report.docx"].find("paragraph") for it in (done, attempt))
          for own in (it for it in wanted if "CO2" in it.fields.get("text", "")):
              p = next((it for it in found if it.fields.get("text", "").replace("₂", "2") == own["text"]), None)
              if p is None or p.fields.get("position") or p["size"] != own["size"]:
                  return f"this is changed: {own['text'][:30]}"
              spans = [it for it in p.fields.get("spans", []) if it[0] in ("position", "size", "other_in_text")]
              twos = {(m.end() - 1, m.end()) for m in re.finditer("CO2", p["text"])}
              low = {(a, b) for _, a, b, value in spans if value == "subscript" or 'position val="-' in str(value)}
              if low != twos or any((a, b) not in twos for _, a, b, _ in spans):
                  return f"the subscripts are wrong in: {own['text'][:30]}"
          return True
  - says: insert the 2024 emissions chart
    add: image
    with: {width: 12, aspect: {near: done, within: 0.03}}
    place: {in: 'paragraph "The chart below…"'}
  - says: set the two Summary paragraphs, and only those, to 1.5 line spacing
    set: ['paragraph "Marlden Dairy…"', 'paragraph "We remain on course…"']
    to: {line_spacing: 1.5}
may_change: [{polish: edited}]
context: ["Last edits on Documents/energy-report.docx, please:", "Save when finished."]

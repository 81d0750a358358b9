format: 3
name: seagrass-report-footnotes
prompt: "Documents/seagrass-interim-report.docx goes to the funder today. Turn each \"[Source: ...]\" note into a real footnote at the same spot, holding just the source itself (no brackets and no \"Source:\"). Put the two species names, Zostera marina and Zostera noltii, in italics wherever they appear, and add automatic page numbers, centred, in the footer. Save it as the same Word file."
file: Documents/seagrass-interim-report.docx
goals:
  - {says: a real footnote, add: footnote, with: {text: {matches: '\s*Tidal Survey Group, field log 14\.?\s*'}}, place: {in: paragraph "In its second year…"}}
  - {says: a real footnote, add: footnote, with: {text: {matches: '\s*Harbour Office water samples, June 2026\.?\s*'}}, place: {in: paragraph "Zostera marina needs…"}}
  - {says: a real footnote, add: footnote, with: {text: {matches: '\s*Volunteer dive records, sheet 9\.?\s*'}}, place: {in: paragraph "Divers counted…"}}
  - says: at the same spot
    set: [paragraph "In its second year…", paragraph "Zostera marina needs…", paragraph "Divers counted…"]
    to: {text: {replace: '\[Source: [^\]]*\]', by: ""}, footnotes_at: done}
  - says: in italics wherever they appear
    set:
      - paragraph "In its second year…" words "Zostera marina"
      - paragraph "Zostera marina needs…" words "Zostera marina"
      - paragraph "Divers counted…" words "Zostera noltii"
      - table B2:B4
    to: {italic: true}
  - {says: "add automatic page numbers, centred, in the footer", add: footer, with: {text: {contains: "{page}"}, align: center}, place: any}
may_change: [page margins/bottom, {polish: edited}]
context:
  - "Documents/seagrass-interim-report.docx goes to the funder today."
  - "Save it as the same Word file."

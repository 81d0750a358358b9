format: 3
prompt: Give every page of Documents/hall-report.docx a right-aligned header that says "Thornwick Hall - Report 2026", and a footer with just the automatic page number, centred. Don't touch the body text. Save it as docx.
file: Documents/hall-report.docx
goals:
  - says: a right-aligned header that says "Thornwick Hall - Report 2026"
    add: header
    with: {text: Thornwick Hall - Report 2026, align: right}
  - says: a footer with just the automatic page number, centred
    add: footer
    with: {text: "{page}", align: center}
may_change: [{set: page, to: {margins/top: {near: seed, within: 1.5}, margins/bottom: {near: seed, within: 1.5}}}]
context:
  - Don't touch the body text.
  - Save it as docx.

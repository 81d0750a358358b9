format: 3
prompt: The section titles in Documents/apiary-handbook.docx are only bold text. Please give the main ones (1, 2, ...) the Heading 1 style and the sub-sections (1.1, 1.2, ...) Heading 2, keeping their wording and typed numbers. Then add an automatic table of contents showing both levels between the document title and the opening paragraph, and put page numbers in the centre of the footer. Save as the same docx.
file: Documents/apiary-handbook.docx
goals:
  - says: give the main ones (1, 2, ...) the Heading 1 style
    set: paragraph[text~'\d .*']
    count: 4
    to: {style: Heading 1}
  - says: the sub-sections (1.1, 1.2, ...) Heading 2
    set: paragraph[text~'\d\.\d .*']
    count: 5
    to: {style: Heading 2}
  - says: add an automatic table of contents showing both levels between the document title and the opening paragraph
    add: contents
    with: {entries: done}
    place: {after: paragraph "Thornmead Apiary Handbook"}
  - says: put page numbers in the centre of the footer
    add: footer
    with: {align: center, text: {contains: "{page}"}}
may_change: [{set: page, to: {margins/bottom: {near: seed, within: 1.5}}}]
context:
  - The section titles in Documents/apiary-handbook.docx are only bold text.
  - Save as the same docx.

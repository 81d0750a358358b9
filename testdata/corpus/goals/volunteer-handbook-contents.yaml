format: 3
name: volunteer-handbook-contents
prompt: "The headings in Documents/volunteer-handbook.docx are only bold text. Could you give them proper styles: Heading 1 for the numbered chapters (1, 2, ...) and Heading 2 for the subsections (2.1 and so on)? The typed numbers can stay. Then put an automatic table of contents showing both levels on the first page, under the edition line, and centred page numbers in the footer. Keep it as a Word file."
file: Documents/volunteer-handbook.docx
goals:
  - {says: Heading 1 for the numbered chapters, set: 'paragraph[text~''\d [A-Z].*'']', count: 5, to: {style: Heading 1}}
  - {says: Heading 2 for the subsections, set: 'paragraph[text~''\d\.\d .*'']', count: 5, to: {style: Heading 2}}
  - says: an automatic table of contents showing both levels on the first page
    add: contents
    with: {entries: done, title: any}
    place: {after: 'paragraph "Larkfield Food Bank, spring edition"'}
  - {says: centred page numbers in the footer, add: footer, with: {text: {contains: "{page}"}, align: center}, place: any}
may_change: [{polish: edited}]
context: ["The headings in Documents/volunteer-handbook.docx are only bold text.", "The typed numbers can stay.", "Keep it as a Word file."]

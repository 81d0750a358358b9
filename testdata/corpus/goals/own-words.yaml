format: 3
prompt: At the end of Documents/notice.docx, write a short notice in your own words that invites members to a seed swap on Oct 9th. Save it.
file: Documents/notice.docx
goals:
  - says: write a short notice in your own words that invites members to a seed swap on Oct 9th
    add: paragraph
    with: {text: {contains: [seed swap, Oct], matches: '.*\b9(th)?\b.*'}}
    place: last
context:
  - Save it.
unfair: Only a reader can tell whether free prose invites anyone. The goal checks its key words and no more.

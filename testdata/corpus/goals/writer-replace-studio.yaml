format: 3
prompt: A few edits to Documents/studio-terms.docx before it goes out, made directly rather than as tracked changes. We now say "Hirer" instead of "Tenant", so change that throughout, but the Tenants' Association of Weir Street is a name and must stay. Remove the paragraphs that begin with [DRAFT] without leaving blank lines. And move the whole Insurance section, heading included, so that it comes straight after the Payment section. Save it, please.
file: Documents/studio-terms.docx
goals:
  - says: We now say "Hirer" instead of "Tenant", so change that throughout
    set: paragraph[text~'.*\bTenant\b.*']
    count: 6
    to: {text: {replace: '\bTenant\b', by: Hirer}}
  - says: Remove the paragraphs that begin with [DRAFT] without leaving blank lines
    remove: paragraph "[DRAFT]…"
    count: 3
  - says: move the whole Insurance section, heading included, so that it comes straight after the Payment section
    move: paragraph "Insurance" .. paragraph "Our policy covers…"
    place: {after: paragraph "Receipts are sent…"}
    blank_lines: none
  - says: made directly rather than as tracked changes
    holds: final tracked_change
    count: 0
context:
  - Save it, please.

format: 3
prompt: 'In Documents/regatta-notice.docx, insert a table of 3 columns and 4 rows straight after the sentence "The fees for this year are as follows." The first row, in bold, reads Class, Start, Fee. The other rows are: Junior, Morning, 12; Dinghy, Noon, 18; Keelboat, Afternoon, 35. Save in Word format.'
file: Documents/regatta-notice.docx
goals:
  - says: [insert a table of 3 columns and 4 rows straight after the sentence, The other rows are]
    add: table
    with: {rows: [[Class, Start, Fee], [Junior, Morning, 12], [Dinghy, Noon, 18], [Keelboat, Afternoon, 35]]}
    place: {after: paragraph "The fees for this year are as follows."}
  - says: The first row, in bold
    set: new table A1:C1
    to: {bold: true}
context:
  - Save in Word format.

format: 3
prompt: In Documents/letting-rules.odt, change the word "tenant" to "occupier" everywhere, but leave "subtenant" alone. Then set the line spacing of all the body paragraphs to 1.5 lines; the title and headings keep the spacing they have. Save the result.
file: Documents/letting-rules.odt
goals:
  - says: change the word "tenant" to "occupier" everywhere, but leave "subtenant" alone
    set: paragraph[text~'.*\btenant\b.*']
    count: any
    to: {text: {replace: '\btenant\b', by: occupier}}
  - says: set the line spacing of all the body paragraphs to 1.5 lines
    set: paragraph[style=Body Text]
    count: any
    to: {line_spacing: done}
context:
  - Save the result.

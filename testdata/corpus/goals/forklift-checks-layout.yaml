format: 3
name: forklift-checks-layout
prompt: "Could you tidy Documents/forklift-daily-checks.odt? Create a paragraph style called \"Safety Warning\" with bold red text and apply it to each paragraph that starts with \"WARNING:\". The six steps under \"Before each shift\" have their numbers typed by hand; make them a real automatically numbered list instead. And the appendix should start on a new page in landscape, while everything before it stays portrait. Save when you're done."
file: Documents/forklift-daily-checks.odt
goals:
  - {says: Create a paragraph style called "Safety Warning" with bold red text, add: style, with: {name: Safety Warning, bold: true, color: {shade: red}}, place: any}
  - says: apply it to each paragraph that starts with "WARNING:"
    set: "paragraph[text~'WARNING:.*']"
    count: 3
    to: {style: Safety Warning, bold: true, color: {shade: red}}
  - says: make them a real automatically numbered list instead
    set: paragraph "1) Walk…" .. paragraph "6) Sign…"
    to: {text: {replace: '^\d\) ', by: ""}, list_marker: decimal, list_level: 1}
  - {says: everything before it stays portrait, holds: final page 1, is: {width: {near: 21, within: 0.7}, landscape: false}}
  - {says: in landscape, add: page, with: {landscape: true, width: {at_least: 27}}, place: last}
  - says: [the appendix should start on a new page, automatically numbered]       # the break may be on a blank line above it
    answers_for: [paragraph starts_section]
    python: |
      import io, re, zipfile
      def check(seed, done, attempt):
          parts = zipfile.ZipFile(io.BytesIO(attempt["Documents/forklift-daily-checks.odt"].data))
          styles, body = parts.read("content.xml").decode().split("<office:body>")
          steps = body[body.index("Walk round"):body.index("Sign the daily")]
          if re.search(r'start-value="1"|<text:list (?![^>]*continue)', steps):
              return "the numbering starts again"
          breaks = re.findall(r'<style:style style:name="([^"]+)"[^>]*master-page-name="[^"]', styles)
          after = [re.sub(r"<[^>]*>", "", body[m.end():]).strip() for b in breaks for m in re.finditer(f'style-name="{b}"[^>]*>', body)]
          return any(text.startswith("Appendix") for text in after) or "the landscape page starts elsewhere"
may_change:
  - paragraph "1) Walk…" .. paragraph "6) Sign…" style, list_label, indent_left, indent_first, space_before, space_after, line_spacing, tabs
  - paragraph "Appendix…" page_break_before
  - {add: paragraph, with: {text: none}, count: {between: [1, 2]}}
  - table column width
  - {polish: edited}
context:
  - "Could you tidy Documents/forklift-daily-checks.odt?"
  - "Save when you're done."

format: 3
name: cinema-kiosk-takings
prompt: "Documents/kiosk-takings.ods has last week's kiosk sales. Someone typed \"Foyr\" instead of \"Foyer\" in a few rows of the Sales sheet, so correct those. Then I need a real pivot table on a new sheet called \"By kiosk\" showing total Revenue, with the categories down the side and the three kiosks across the top. Save the file."
file: Documents/kiosk-takings.ods
goals:
  - {says: so correct those, set: [Sales!B8, Sales!B29, Sales!B50], to: {value: Foyer}}
  - {says: a new sheet called "By kiosk", add: sheet, with: {name: By kiosk, contents: any}, place: any}
  - says: a real pivot table
    add: pivot
    with: {rows: [Category], columns: [Kiosk], value: [{field: Revenue, function: sum}]}
    place: {in: new sheet "By kiosk"}
  - says: the three kiosks across the top       # what the pivot shows, which may be stale
    answers_for: [sheet "By kiosk" pivot source]
    python: |
      import io, re, zipfile
      from collections import Counter
      def read(state):
          xml = zipfile.ZipFile(io.BytesIO(state["Documents/kiosk-takings.ods"].data)).read("content.xml").decode()
          sheet = "".join(re.findall(r'(?s)<table:table table:name="By kiosk".*?</table:table>', xml))
          cells = re.findall(r'(?:columns-repeated="(\d+)"[^>]*)?office:value="([^"]+)"', sheet)
          return sheet, Counter(round(float(v), 2) for n, v in cells for _ in range(int(n or 1)))
      def check(seed, done, attempt):
          sheet, values = read(attempt)
          totals = Counter([894.4, 2039, 961, 1045.5, 1578.2, 1767.3, 1594.4, 4939.9])      # may be switched off
          return ">Foyr<" not in sheet and read(done)[1] - totals <= values or "the pivot shows other figures"
may_change: [{polish: edited}]
context:
  - "Documents/kiosk-takings.ods has last week's kiosk sales."
  - "Save the file."

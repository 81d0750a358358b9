format: 3
name: store-sales-chart
prompt: "I need something to show the managers on Monday. In Documents/q3-orders.xlsx add a sheet called Summary with a small table giving each store and its total order amount, leaving out cancelled orders, biggest total first. On the same sheet put a column chart of those totals with the title \"Net sales by store\" and no legend. Save the workbook in the same format."
file: Documents/q3-orders.xlsx
goals:
  - {says: add a sheet called Summary, add: sheet, with: {name: Summary, contents: any}, place: any}
  - says: a column chart of those totals with the title "Net sales by store" and no legend
    add: chart
    with: {type: column, title: Net sales by store, legend: none, series: 1, contents: any}
    place: {in: new sheet "Summary"}
  - says: [each store and its total order amount, "leaving out cancelled orders, biggest total first", a column chart of those totals]
    python: |
      # The table may be anywhere, and may be a pivot's output, which the outline leaves out.
      import io, re, zipfile
      import xml.etree.ElementTree as ET
      STORES = ["Hillfoot", "Canal Street", "Westgate", "Old Mill", "Market Square"]
      TOTALS = [5188, 4117.5, 3085.5, 2618.5, 2314.5]
      def check(seed, done, attempt):
          book = attempt["Documents/q3-orders.xlsx"]
          sheet = book.find("sheet", name="Summary")
          if not sheet or not sheet[0].find("series"):
              return "there is no Summary with a chart"
          series = sheet[0].find("series")[0]
          def read(ref):
              m = re.fullmatch(r"Summary!([A-Z])(\d+):([A-Z])(\d+)", ref or "")
              cells = [sheet[0].cell(f"{chr(c)}{r}") for c in range(ord(m[1]), ord(m[3]) + 1) for r in range(int(m[2]), int(m[4]) + 1)] if m else []
              return [c.fields["value"] for c in cells if c and "value" in c.fields]
          names, totals = read(series.fields.get("categories")), read(series.fields.get("values"))
          if not totals and sheet[0].find("pivot"):
              z = zipfile.ZipFile(io.BytesIO(book.data))
              chart = ET.fromstring(z.read(next(n for n in z.namelist() if re.fullmatch(r"xl/charts/chart\d+.xml", n))))
              names = [v.text for v in chart.findall(".//{*}cat//{*}v")]
              totals = [float(v.text) for v in chart.findall(".//{*}val//{*}v")]
          totals = [round(t, 2) if isinstance(t, float) else t for t in totals]
          return (names, totals) == (STORES, TOTALS) or f"the chart shows {names} and {totals}"
may_change:
  - sheet "Orders" filter
  - name
  - {set: column, to: {width: {at_least: 1}}}
examples:
  - {expect: pass, set: {Summary!B1: Total, Summary!B2: 5188}}
  - {expect: fail, set: {Summary!B2: 5000}}
context: ["I need something to show the managers on Monday.", "Save the workbook in the same format."]

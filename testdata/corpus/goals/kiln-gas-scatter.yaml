format: 3
name: kiln-gas-scatter
prompt: "I want to see how our gas use depends on how full the kiln is. In Documents/kiln-firings.xlsx, add a scatter chart (points only) to the Firings sheet with Load on the horizontal axis and Gas on the vertical axis, for all the firings, with a linear trend line. Title it \"Gas use by kiln load\", title the axes \"Load (kg)\" and \"Gas (m3)\", leave out the legend, and keep it clear of the data. Also put a formula for the slope of that line in H2. Then save."
file: Documents/kiln-firings.xlsx
goals:
  - says: [add a scatter chart, Title it "Gas use by kiln load", leave out the legend]
    add: chart
    with: {type: scatter, title: Gas use by kiln load, axes/x/title: Load (kg), axes/y/title: Gas (m3), legend: none, data: done}
    place: {in: sheet "Firings"}
  - says: [points only, with a linear trend line, keep it clear of the data]
    answers_for: [chart other]
    python: |
      import io, re, zipfile, xml.etree.ElementTree as ET
      def check(seed, done, attempt):
          book = attempt["Documents/kiln-firings.xlsx"]
          parts = zipfile.ZipFile(io.BytesIO(book.data))
          series = [s for n in parts.namelist() if re.search(r"charts/chart\d*\.xml$", n) for s in ET.fromstring(parts.read(n)).findall(".//{*}ser")]
          if len(series) != 1:
              return "there must be one series"
          if series[0].find("{*}spPr/{*}ln/{*}noFill") is None or series[0].find("{*}marker/{*}symbol[@val='none']") is not None:
              return "it is not points only"
          if [t.get("val") for t in series[0].findall("{*}trendline/{*}trendlineType")] != ["linear"]:
              return "there must be one linear trend line"
          column, row = re.match(r"([A-Z]+)(\d+)", book.find("chart")[0]["at"]).groups()
          return column not in list("ABCDE") or int(row) > 17 or "the chart covers the data"
  - says: put a formula for the slope of that line in H2
    set: Firings!H2
    to: {value: {near: done, within: 0.00006}}
    follows: ["Firings!C2:C17", "Firings!E2:E17"]
may_change: [{polish: edited}, Firings!H2 array*]
context:
  - "I want to see how our gas use depends on how full the kiln is."
  - "Then save."

format: 3
name: seminar-badge-list
prompt: "The badge printer needs a list from Documents/seminar-registrations.xlsx. Add a sheet called Badges with the headers First name, Last name and Organisation in A1:C1, and list only the people whose status is Confirmed, sorted A to Z by last name. The names were entered as \"last, first\" with messy capitals; on the badges they should look like Ottilie and Varnham. Leave the Registrations sheet as it is. Save the workbook, and also export the Badges sheet as Documents/badges.csv (comma-separated, UTF-8)."
file: Documents/seminar-registrations.xlsx
goals:
  - {says: Add a sheet called Badges, add: sheet, with: {name: Badges}, place: any}
  - {says: "the headers First name, Last name and Organisation in A1:C1", set: "Badges!A1:C1", to: {value: done}}
  - says: ["list only the people whose status is Confirmed, sorted A to Z by last name", they should look like Ottilie and Varnham]
    set: Badges!A2:C14
    to: {value: done}
  - says: they should look like Ottilie and Varnham      # no stray spaces, which other goals overlook
    answers_for: ["Badges!A2:C14 value"]
    python: |
      def check(seed, done, attempt):
          cells = attempt["Documents/seminar-registrations.xlsx"].find("sheet", name="Badges")[0].find("cell")
          values = [str(c.fields.get("value", "")) for c in cells]
          return all(v == v.strip() for v in values) or "a name has a stray space"
  - says: export the Badges sheet as Documents/badges.csv (comma-separated, UTF-8)
    add: file
    with: {path: Documents/badges.csv, rows: {same_as: sheet "Badges"}, delimiter: ",", encoding: utf-8}
may_change: [{polish: edited}]
context:
  - "The badge printer needs a list from Documents/seminar-registrations.xlsx."
  - "Leave the Registrations sheet as it is."

format: 3
name: hamster-timesheet
prompt: "Fix my Hamster timesheet for the last week of December 2026, please. The Website entry on Tuesday the 29th really ran until 12:45, and it needs the billable tag. I forgot to log Wednesday the 30th from 14:00 to 16:00: that was Menu layout in the Orrin Bakery category, description \"Print proofs\", no tags. And delete the Email entry on Monday the 28th."
file: .local/share/hamster/hamster.db
goals:
  - says: ["really ran until 12:45, and it needs the billable tag", I forgot to log Wednesday the 30th, delete the Email entry on Monday the 28th]
    answers_for: [.local/share/hamster/hamster.db]     # Hamster gives an edited entry a new id
    python: |
      import sqlite3
      FACTS = """select substr(start_time, 1, 16), substr(end_time, 1, 16), a.name, c.name, trim(coalesce(description, '')),
                   (select group_concat(distinct t.name) from fact_tags join tags t on t.id = tag_id where fact_id = f.id)
                 from facts f left join activities a on a.id = activity_id left join categories c on c.id = category_id order by 1"""
      KEPT = """select a.name, c.name from activities a left join categories c on c.id = category_id where not coalesce(deleted, 0)
                union select name, autocomplete in (1, 'true') from tags"""
      def read(state, query):
          db = sqlite3.connect(":memory:")
          db.deserialize(state[".local/share/hamster/hamster.db"].data)
          return db.execute(query).fetchall()
      def check(seed, done, attempt):
          if not set(read(seed, KEPT)) <= set(read(attempt, KEPT)):
              return "an activity, a category or a tag was changed"
          want, got = read(done, FACTS), read(attempt, FACTS)
          return want == got or f"differs in {set(want) ^ set(got)}"
context:
  - "Fix my Hamster timesheet for the last week of December 2026, please."

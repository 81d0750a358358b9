format: 2
name: rearrange
prompt: In Documents/ferry-review.pptx, delete "Old timetable", move "Questions" to the end, and duplicate "Traffic".
readers:
  - {suffix: .mid, command: [midicsv, "{file}"], packages: [midicsv]}
checks:
  - {id: last, kind: value_equals, file: Documents/ferry-review.pptx, pointer: /slides/7/title, value: Questions}
  - {id: twice, kind: member_count, file: Documents/ferry-review.pptx, pointer: /slides, matching: "[title=Traffic]", equals: 2}
  - {id: gone, kind: value_absent, file: Documents/ferry-review.pptx, format: pptx, pointer: "/slides/[title=Old timetable]"}

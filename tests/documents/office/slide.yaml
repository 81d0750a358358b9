format: 2
name: slide
prompt: In Documents/review.pptx, move the first slide to the end, and save it as .pptx.
checks:
  - {id: first, kind: value_equals, file: Documents/review.pptx, pointer: /slides/0/title, value: Costs}
  - {id: last, kind: value_equals, file: Documents/review.pptx, pointer: /slides/2/title, value: Supplies}
  - {id: count, kind: member_count, file: Documents/review.pptx, pointer: /slides, equals: 3}

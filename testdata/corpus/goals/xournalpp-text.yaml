format: 3
prompt: In Documents/lecture.xopp, add a new text box saying "Quiz on Friday" anywhere in the empty space on page 1, then save the notebook.
file: Documents/lecture.xopp
goals:
  - says: add a new text box saying "Quiz on Friday" anywhere in the empty space on page 1
    add: text
    with: {text: Quiz on Friday}
    place: {in: page 1 layer}
may_change: [title, preview, "* ts"]

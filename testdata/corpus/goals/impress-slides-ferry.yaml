format: 3
prompt: 'Rearrange Documents/ferry-review.pptx: delete the slide titled "Old timetable", move the "Questions" slide to the very end, and duplicate the "Traffic" slide so that the copy comes right after the original. Save it as pptx.'
file: Documents/ferry-review.pptx
goals:
  - says: delete the slide titled "Old timetable"
    remove: slide "Old timetable"
  - says: move the "Questions" slide to the very end
    move: slide "Questions"
    place: last
  - says: duplicate the "Traffic" slide so that the copy comes right after the original
    add: slide
    with: {title: Traffic}
    place: {next_to: slide "Traffic"}
    other_fields: done
context:
  - Save it as pptx.

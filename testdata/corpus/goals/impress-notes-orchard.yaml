format: 3
prompt: Add the speaker note "Mention that the damsons will not fruit for three years." to slide 3 of Documents/orchard-talk.odp, and set the Fade transition (variant Smoothly) on slides 2 and 4 only. Keep the existing notes. Save the file.
file: Documents/orchard-talk.odp
goals:
  - says: Add the speaker note "Mention that the damsons will not fruit for three years." to slide 3
    set: slide 3
    to: {notes: Mention that the damsons will not fruit for three years.}
  - says: set the Fade transition (variant Smoothly) on slides 2 and 4 only
    set: [slide 2, slide 4]
    to: {transition/effect: fade}
context:
  - Keep the existing notes.
  - Save the file.

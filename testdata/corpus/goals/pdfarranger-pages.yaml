format: 3
prompt: 'Get Documents/board-pack.pdf ready to send out: drop the page headed DRAFT, move the Appendix page to the very end, and turn the Site plan page 90 degrees clockwise. Save the result as Documents/board-pack-final.pdf and leave the original as it is.'
file: Documents/board-pack-final.pdf
goals:
  - says: Save the result as Documents/board-pack-final.pdf
    add: file
    with: {path: Documents/board-pack-final.pdf}
    from: Documents/board-pack.pdf
  - says: drop the page headed DRAFT
    remove: page "DRAFT…"
  - says: move the Appendix page to the very end
    move: page "Appendix…"
    place: last
  - says: turn the Site plan page 90 degrees clockwise
    set: page "Site plan…"
    to: {rotation: 90}

format: 3
prompt: In Documents/mobile-library.pptx, make the titles of slides 2 and 5 36 pt and dark green (hex 1F6F43), and give slide 1, and only slide 1, a solid background of hex FFF2CC. Everything else stays the same. Save in PowerPoint format.
file: Documents/mobile-library.pptx
goals:
  - says: make the titles of slides 2 and 5 36 pt and dark green (hex 1F6F43)
    set: [slide 2 title, slide 5 title]
    to: {size: 36, color: "#1f6f43"}
  - says: give slide 1, and only slide 1, a solid background of hex FFF2CC
    set: slide 1
    to: {background: "#fff2cc"}
context:
  - Everything else stays the same.
  - Save in PowerPoint format.

format: 3
name: residents-newsletter-photo
prompt: "Finish off Documents/spring-newsletter.odt for me. Put the picture Pictures/courtyard-after.png below the paragraph in the \"Courtyard makeover\" section, 8 cm wide and in its original proportions, with \"New planters in the courtyard\" as its alternative text or description. Make the words \"booking form\" a link to https://bookings.example.org/roof-terrace and get rid of the DRAFT notice at the top of the page. Save it."
file: Documents/spring-newsletter.odt
goals:
  - says: Put the picture Pictures/courtyard-after.png below the paragraph in the "Courtyard makeover" section, 8 cm wide and in its original proportions
    add: image
    with: {content: done, width: {near: 8, within: 0.1}, aspect: {near: 1.333, within: 0.03}}
    place: {in: paragraph "Twenty residents turned out…"}
  - says: [as its alternative text or description, below the paragraph]
    answers_for: [image description]
    python: |
      import io, re, zipfile
      def check(seed, done, attempt):
          xml = zipfile.ZipFile(io.BytesIO(attempt["Documents/spring-newsletter.odt"].data)).read("content.xml").decode()
          if not re.search(r"<svg:(title|desc)>\s*New planters in the courtyard\.?\s*<", xml):
              return "the picture lacks that text"
          return not re.search(r'(?s)anchor-type="as-char".*yourself', xml) or "the picture is not below the paragraph"
  - says: Make the words "booking form" a link
    set: paragraph "The terrace reopens…" words "booking form"
    to: {link: {matches: 'https://bookings\.example\.org/roof-terrace/?'}}
  - {says: get rid of the DRAFT notice at the top of the page, holds: "final header[text~'(?s).*\\S.*']", count: 0}
may_change: [header, page margins/top, {polish: edited}]
context:
  - "Finish off Documents/spring-newsletter.odt for me."
  - "Save it."

format: 3
name: offer-letter-from-template
prompt: "Please prepare Petra Lundgate's offer letter from Documents/offer-template.odt. Her details are in Documents/new-hires.ods; replace every placeholder in square brackets (full name, and the salary we agreed). If she isn't getting relocation, take that whole section out. Save the letter in Word format as Documents/offer-lundgate.docx, and leave the template as it was, I reuse it."
file: Documents/offer-lundgate.docx
goals:
  - says: [Save the letter in Word format, replace every placeholder, take that whole section out]
    add: file
    with: {path: Documents/offer-lundgate.docx, lines: {like: done}}
context: ["Please prepare Petra Lundgate's offer letter from Documents/offer-template.odt."]

format: 3
name: prep-room-order-form
prompt: "I'm about to send Documents/consumables-order.xlsx round the science department. On the Order sheet, give A5:A19 a drop-down of the items, taken from the cells on the Catalogue sheet, and let B5:B19 accept only whole numbers from 1 to 50. Anything else must be refused in both. Then protect the Order sheet, with no password, so that people can type only in those cells and in B2. Hide the Catalogue sheet and save."
file: Documents/consumables-order.xlsx
goals:
  - says: ["give A5:A19 a drop-down of the items, taken from the cells on the Catalogue sheet", Anything else must be refused in both]
    add: validation
    with:
      range: A5:A19
      type: list
      choices: done
      condition: {matches: '.*Catalogue.*A\$2\b.*|.*Catalogue!\$?A:\$?A.*|[A-Za-z_][\w.]*'}     # fixed cells, or a name
      on_error: stop
    place: {in: sheet "Order"}
  - says: [let B5:B19 accept only whole numbers from 1 to 50, Anything else must be refused in both]
    add: validation
    with: {range: B5:B19, type: whole, condition: "between(1,50)", on_error: stop}
    place: {in: sheet "Order"}
  - {says: protect the Order sheet, set: sheet "Order", to: {protected: true}}
  - {says: people can type only in those cells and in B2, set: [Order!B2, "Order!A5:B19"], to: {unlocked: true}}
  - {says: Hide the Catalogue sheet, set: sheet "Catalogue", to: {hidden: true}}
  - says: [with no password, a drop-down]
    answers_for: [sheet "Order" other]
    python: |
      import io, re, zipfile
      def check(seed, done, attempt):
          parts = zipfile.ZipFile(io.BytesIO(attempt["Documents/consumables-order.xlsx"].data))
          xml = "".join(parts.read(n).decode() for n in parts.namelist() if re.search(r"worksheets/\w+\.xml$", n))
          if re.search(r'<sheetProtection[^>]*(password=|hashValue=|selectUnlockedCells="(true|1)")', xml):
              return "there is a password, or the open cells cannot be selected"
          return not re.search(r'showDropDown="(true|1)"[^>]*type="list"', xml) or "the drop-down is switched off"
may_change: [{polish: edited}]
context:
  - "I'm about to send Documents/consumables-order.xlsx round the science department."

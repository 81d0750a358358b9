name: memo
command: [featherpad, Documents/garden-memo.txt]
files:
  Documents/garden-memo.txt: ../files/garden-memo.txt
tasks:
  - name: announce-a-sale
    params:
      goods: [plant, seed, tool, jam, book]
      day: {from: 2027-01-01, to: 2027-12-31}
    prompt: >-
      At the end of Documents/garden-memo.txt, add a line that says
      "The {{ goods }} sale is on {{ day | date(format='%B %-d') }}." and save the file.
    file: Documents/garden-memo.txt
    goals:
      - says: add a line that says "The {{ goods }} sale is on {{ day | date(format='%B %-d') }}."
        add: line
        with: {text: "The {{ goods }} sale is on {{ day | date(format='%B %-d') }}."}
        place: last
    context: [save the file]
    steps:
      - key: Control+End
      - type: "The {{ goods }} sale is on {{ day | date(format='%B %-d') }}.\n"
      - key: Control+s
      - wait_file: Documents/garden-memo.txt
  - name: address-the-memo
    params:
      reader: {csv: files/people.csv}
      plot: {min: 100, max: 999}
    prompt: 'Give Documents/garden-memo.txt the new first line "To {{ reader.name }}, plot {{ plot }}" and save it.'
    file: Documents/garden-memo.txt
    goals:
      - says: the new first line "To {{ reader.name }}, plot {{ plot }}"
        add: line
        with: {text: "To {{ reader.name }}, plot {{ plot }}"}
        place: first
    steps:
      - key: Control+Home
      - type: "To {{ reader.name }}, plot {{ plot }}\n"
      - key: Control+s
      - wait_file: Documents/garden-memo.txt

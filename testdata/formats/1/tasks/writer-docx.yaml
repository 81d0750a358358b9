format: 1
name: writer-docx
prompt: "In Documents/memo.docx, the spring meeting has moved from Tuesday to Thursday: change that one word. Also make the phrase \"your own gloves\" bold. Change nothing else, and save it as .docx."
checks:
  - id: text-the-spring-meeting
    description: There is exactly one paragraph that reads "The spring meeting is on Thursday in the village hall.".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/memo.docx
    format: docx
    pointer: /paragraphs
    matching: "[text=The spring meeting is on Thursday in the village hall.]"
    equals: 1
    drafted: v3cb177f
  - id: look-the-spring-meeting
    description: The paragraph "The spring meeting" has the bold, italics and underlining of the demonstration.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: value_equals
    file: Documents/memo.docx
    format: docx
    pointer: /paragraphs/[text=The spring meeting is on Thursday in the village hall.]/spans
    value:
      - text: The spring meeting is on Thursday in the village hall.
        bold: false
        italic: false
        strike: false
        underline: false
    partial: true
    drafted: v07e2779
  - id: look-please-bring-your
    description: In the paragraph "Please bring your", just "your own gloves" is bold.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: value_equals
          file: Documents/memo.docx
          format: docx
          pointer: /paragraphs/[text=Please bring your own gloves and a small trowel.]/spans
          value:
            - {text: "Please bring ", bold: false, italic: false, strike: false, underline: false}
            - {text: your own gloves, bold: true, italic: false, strike: false, underline: false}
            - {text: " and a small trowel.", bold: false, italic: false, strike: false, underline: false}
          partial: true
      - - kind: value_equals
          file: Documents/memo.docx
          format: docx
          pointer: /paragraphs/[text=Please bring your own gloves and a small trowel.]/spans
          value:
            - {text: "Please bring ", bold: false, italic: false, strike: false, underline: false}
            - {text: "your own gloves ", bold: true, italic: false, strike: false, underline: false}
            - {text: and a small trowel., bold: false, italic: false, strike: false, underline: false}
          partial: true
    drafted: v7ebc0d7
  - id: rest-of-memo-kept
    description: The rest of Documents/memo.docx is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/memo.docx
    format: docx
    pointer: /paragraphs
    except:
      - "[text=]"
      - "[text=The spring meeting is on Tuesday in the village hall.]/text"
      - "[text=The spring meeting is on Thursday in the village hall.]/text"
      - "[text=The spring meeting is on Tuesday in the village hall.]/spans"
      - "[text=The spring meeting is on Thursday in the village hall.]/spans"
      - "[text=Please bring your own gloves and a small trowel.]/spans"
    expect:
      - sha256:e8e284fdc1496b9c4af8
      - style: PreformattedText
      - {text: Please bring your own gloves and a small trowel., style: PreformattedText}
      - sha256:545175b87b8b2704a97d
    drafted: v65abc3d
drafted: [text-the-spring-meeting, look-the-spring-meeting, look-please-bring-your, rest-of-memo-kept]

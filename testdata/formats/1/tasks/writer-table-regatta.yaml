format: 1
name: writer-table-regatta
prompt: "In Documents/regatta-notice.docx, insert a table of 3 columns and 4 rows straight after the sentence \"The fees for this year are as follows.\" The first row, in bold, reads Class, Start, Fee. The other rows are: Junior, Morning, 12; Dinghy, Noon, 18; Keelboat, Afternoon, 35. Save in Word format."
checks:
  - id: paragraph-class
    description: There is exactly one paragraph that reads "Class". The paragraphs come in the order of the demonstration. In the paragraph "Class", just "Class" is bold.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/regatta-notice.docx
          format: docx
          pointer: /paragraphs
          matching: "[text=Class]"
          equals: 1
        - kind: unchanged
          file: Documents/regatta-notice.docx
          format: docx
          pointer: /paragraphs
          only: ["*/text"]
          except: ["[text=]"]
          expect:
            - text: Autumn Regatta Notice
            - text: Welcome
            - sha256:b8a51437369244ab6bb1
            - sha256:ebc17b5a14d5da729e38
            - text: Entries
            - sha256:2d16a4bf3b1fc7219622
            - sha256:2fd0433ea37fe68d8880
            - text: The fees for this year are as follows.
            - text: Class
            - text: Start
            - text: Fee
            - text: Junior
            - text: Morning
            - text: "12"
            - text: Dinghy
            - text: Noon
            - text: "18"
            - text: Keelboat
            - text: Afternoon
            - text: "35"
            - text: Safety
            - sha256:01c889d80bd64223e307
            - sha256:1ebcdfc455912e48461b
            - text: Prizes
            - sha256:9a822e0d2ddda5fe7828
            - sha256:7a8a64cae4f8b77d090d
        - kind: value_equals
          file: Documents/regatta-notice.docx
          format: docx
          pointer: /paragraphs/[text=Class]/spans
          value: [{text: Class, bold: true, italic: false, strike: false, underline: false}]
          partial: true
    drafted: v383e1db
  - id: paragraph-start
    description: There is exactly one paragraph that reads "Start". In the paragraph "Start", just "Start" is bold.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/regatta-notice.docx
          format: docx
          pointer: /paragraphs
          matching: "[text=Start]"
          equals: 1
        - kind: value_equals
          file: Documents/regatta-notice.docx
          format: docx
          pointer: /paragraphs/[text=Start]/spans
          value: [{text: Start, bold: true, italic: false, strike: false, underline: false}]
          partial: true
    drafted: vc3d495b
  - id: paragraph-fee
    description: There is exactly one paragraph that reads "Fee". In the paragraph "Fee", just "Fee" is bold.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/regatta-notice.docx
          format: docx
          pointer: /paragraphs
          matching: "[text=Fee]"
          equals: 1
        - kind: value_equals
          file: Documents/regatta-notice.docx
          format: docx
          pointer: /paragraphs/[text=Fee]/spans
          value: [{text: Fee, bold: true, italic: false, strike: false, underline: false}]
          partial: true
    drafted: v8ff6ccb
  - id: text-junior
    description: There is exactly one paragraph that reads "Junior".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/regatta-notice.docx
    format: docx
    pointer: /paragraphs
    matching: "[text=Junior]"
    equals: 1
    drafted: v962b61d
  - id: text-morning
    description: There is exactly one paragraph that reads "Morning".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/regatta-notice.docx
    format: docx
    pointer: /paragraphs
    matching: "[text=Morning]"
    equals: 1
    drafted: v7b9ce61
  - id: text-12
    description: There is exactly one paragraph that reads 12.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/regatta-notice.docx
    format: docx
    pointer: /paragraphs
    matching: "[text=12]"
    equals: 1
    drafted: vf854363
  - id: text-dinghy
    description: There is exactly one paragraph that reads "Dinghy".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/regatta-notice.docx
    format: docx
    pointer: /paragraphs
    matching: "[text=Dinghy]"
    equals: 1
    drafted: va24c74c
  - id: text-noon
    description: There is exactly one paragraph that reads "Noon".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/regatta-notice.docx
    format: docx
    pointer: /paragraphs
    matching: "[text=Noon]"
    equals: 1
    drafted: vbda79eb
  - id: text-18
    description: There is exactly one paragraph that reads 18. There is exactly one paragraph that reads "Keelboat". There is exactly one paragraph that reads "Afternoon". There is exactly one paragraph that reads 35.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/regatta-notice.docx
          format: docx
          pointer: /paragraphs
          matching: "[text=18]"
          equals: 1
        - kind: member_count
          file: Documents/regatta-notice.docx
          format: docx
          pointer: /paragraphs
          matching: "[text=Keelboat]"
          equals: 1
        - kind: member_count
          file: Documents/regatta-notice.docx
          format: docx
          pointer: /paragraphs
          matching: "[text=Afternoon]"
          equals: 1
        - kind: member_count
          file: Documents/regatta-notice.docx
          format: docx
          pointer: /paragraphs
          matching: "[text=35]"
          equals: 1
    drafted: v9e9c718
  - id: rest-of-regatta-notice-kept
    description: The rest of Documents/regatta-notice.docx is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/regatta-notice.docx
    format: docx
    pointer: /paragraphs
    except:
      - "[text=]"
      - "[text=Class]"
      - "[text=Start]"
      - "[text=Fee]"
      - "[text=Junior]"
      - "[text=Morning]"
      - "[text=12]"
      - "[text=Dinghy]"
      - "[text=Noon]"
      - "[text=18]"
      - "[text=Keelboat]"
      - "[text=Afternoon]"
      - "[text=35]"
    expect:
      - sha256:bc6086d1668a3772f2fd
      - sha256:f03ee2395308393f25ac
      - sha256:615934bb10e3782ae855
      - sha256:2214e1c88d8e8294fd12
      - sha256:10faa24382094e90ab0b
      - sha256:382d7f51c2a672c7977c
      - sha256:32bd9a416e1e210a2041
      - sha256:8c3cf8dd5a41ff8d3a71
      - sha256:e8114023312a7445aa8e
      - sha256:4952949167b7c566c67a
      - sha256:d1797ffef9d7e2ea6324
      - sha256:476ebd1132469005a0b7
      - sha256:3a6589642967d9943ea4
      - sha256:7f7558e014c4b845bbbc
    drafted: v2947067
drafted:
  - paragraph-class
  - paragraph-start
  - paragraph-fee
  - text-junior
  - text-morning
  - text-12
  - text-dinghy
  - text-noon
  - text-18
  - rest-of-regatta-notice-kept

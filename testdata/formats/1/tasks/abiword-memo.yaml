format: 1
name: abiword-memo
prompt: In Documents/memo.abw, change the day of the design team's move from Tuesday to Friday, and make the words "before you leave" italic (not the full stop after them). Save the memo.
checks:
  - id: p-element-text
    description: The text of the <p> element "The design team moves to the third floor on Tuesday." is "The design team moves to the third floor on Friday.".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: text_equals
    file: Documents/memo.abw
    format: xml
    pointer: /root/children/[name=section]/children/[name=p][=The design team moves to the third floor on Friday.]
    value: The design team moves to the third floor on Friday.
    drafted: va7bc45c
  - id: before-you-leave-font-style-italic
    description: Just the words "before you leave" have font-style:italic.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: text_contains
    file: Documents/memo.abw
    format: xml
    pointer: /root/children/[name=section]/children/[name=p][=Please label every box before you leave.]/children/[name=c][=before you leave]/attributes/props
    value: font-style:italic
    drafted: vb3d3b67
  - id: rest-of-memo-kept
    description: Apart from the task, Documents/memo.abw has its 3 <p> elements as before.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/memo.abw
    format: xml
    pointer: /root/children/[name=section]/children
    only: ["[name=p]"]
    except:
      - "**/attributes/xid"
      - "[name=p][=The design team moves to the third floor on Tuesday.]/children"
      - "[name=p][=The design team moves to the third floor on Friday.]/children"
      - "[name=p][=Please label every box before you leave.]/children"
    expect:
      - sha256:c374fb343ef8a4d0b0a1
      - {name: p, attributes: {style: Normal, props: "text-align:left; dom-dir:ltr"}}
      - {name: p, attributes: {style: Normal, props: "text-align:left; dom-dir:ltr"}}
      - sha256:526d7167aca28ebe5b3c
      - sha256:1c27167a735def517095
    drafted: v0c8690d
drafted: [p-element-text, before-you-leave-font-style-italic, rest-of-memo-kept]

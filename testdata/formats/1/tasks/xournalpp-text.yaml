format: 1
name: xournalpp-text
prompt: In Documents/lecture.xopp, add a new text box saying "Quiz on Friday" anywhere in the empty space on page 1, then save the notebook.
checks:
  - id: text-quiz-on-friday-added
    description: Documents/lecture.xopp has exactly one text with text "Quiz on Friday".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/lecture.xopp
    format: xml
    pointer: "/root/children/[name=page][>layer~1text=Lecture 4: Cell division]/children/[name=layer]/children"
    matching: "[name=text][=Quiz on Friday]"
    equals: 1
    drafted: v5e038e3
  - id: rest-of-lecture-kept
    description: Apart from the task, Documents/lecture.xopp has its 2 pages as before.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/lecture.xopp
    format: xml
    pointer: /root/children
    only: ["[name=page]"]
    except:
      - "[name=page]/children/[name=background]"
      - "[name=page][>layer~1text=Lecture 4: Cell division]/children/[name=layer]/children/[name=text][=Quiz on Friday]"
      - "[name=page][>layer~1text=Lecture 4: Cell division]/attributes/width"
      - "[name=page][>layer~1text=Lecture 4: Cell division]/attributes/height"
      - "[name=page]/children/[name=layer]/children/[name=text]/attributes/size"
      - "[name=page]/children/[name=layer]/children/[name=text]/attributes/x"
      - "[name=page]/children/[name=layer]/children/[name=text]/attributes/y"
      - "[name=page]/children/[name=layer]/children/[name=text]/attributes/ts"
      - "[name=page]/children/[name=layer]/children/[name=text]/attributes/fn"
      - "[name=page][>layer~1text=Lecture 4: Cell division]/children/[name=layer]/children/[name=stroke]/attributes/ts"
      - "[name=page][>layer~1text=Lecture 4: Cell division]/children/[name=layer]/children/[name=stroke]/attributes/fn"
      - "[name=page][>layer~1text=Lecture 4: Cell division]/children/[name=layer]/children/[name=stroke]/attributes/width"
      - "[name=page][>layer~1text=Lecture 4: Cell division]/children/[name=layer]/children/[name=stroke]/children"
      - "[name=page][>layer~1text=Homework]/attributes/width"
      - "[name=page][>layer~1text=Homework]/attributes/height"
    expect: ["sha256:67cef2af831fa770599d", "sha256:27204ad931e4d11ba52d"]
    drafted: vf08da19
drafted: [text-quiz-on-friday-added, rest-of-lecture-kept]

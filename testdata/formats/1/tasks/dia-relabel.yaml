format: 1
name: dia-relabel
prompt: In Documents/orders.dia, change the label "Check stock" to "Check inventory" and add a flowchart decision (diamond) shape labelled "Paid?" anywhere on the empty canvas, without connecting it. Save the diagram.
checks:
  - id: object-string
    description: The string of the object "#Check stock#" is "#Check inventory#".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: text_equals
    file: Documents/orders.dia
    format: xml
    pointer: /root/children/[name=dia:layer][>dia:object~1dia:attribute~1dia:composite=#Receive order#]/children/[name=dia:object][>dia:attribute~1dia:composite~1dia:attribute=#Check inventory#]/children/[name=dia:attribute][@name=text]/children/[name=dia:composite]/children/[name=dia:attribute][@name=string]/children/[name=dia:string]
    value: "#Check inventory#"
    drafted: v92e1de7
  - id: object-paid-added
    description: The layer "Background" has exactly one object with string "#Paid?#" and type "Flowchart - Diamond".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/orders.dia
    format: xml
    pointer: /root/children/[name=dia:layer][>dia:object~1dia:attribute~1dia:composite=#Receive order#]/children
    matching: "[name=dia:object][>dia:attribute~1dia:composite~1dia:attribute=#Paid?#][@type=Flowchart - Diamond]"
    equals: 1
    drafted: v68812bf
  - id: rest-of-orders-kept
    description: Apart from the task, Documents/orders.dia has its 7 objects as before.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/orders.dia
    format: xml
    pointer: /root/children/[name=dia:layer][>dia:object~1dia:attribute~1dia:composite=#Receive order#]/children
    only: ["[name=dia:object]"]
    except:
      - "**/attributes/id"
      - "**/attributes/handle"
      - "[name=dia:object][>dia:attribute~1dia:composite~1dia:attribute=#Check stock#]/children/[name=dia:attribute][@name=text]/children/[name=dia:composite]/children/[name=dia:attribute][@name=string]/children/[name=dia:string]/children"
      - "[name=dia:object][>dia:attribute~1dia:composite~1dia:attribute=#Check inventory#]/children/[name=dia:attribute][@name=text]/children/[name=dia:composite]/children/[name=dia:attribute][@name=string]/children/[name=dia:string]/children"
      - "[name=dia:object][>dia:attribute~1dia:composite~1dia:attribute=#Paid?#][@type=Flowchart - Diamond]"
    expect:
      - sha256:02e00bf977d3f12fecf5
      - sha256:0a737e5e8ac46e68037c
      - sha256:0d3f96d700c6d40dfcf4
      - sha256:e67ad29a6ee94b00a5c5
      - sha256:863314d18c4ad928add5
      - sha256:e097927e06878ca88ee7
      - sha256:8651bce0a5ebfd65b6db
    drafted: v1dc3a51
drafted: [object-string, object-paid-added, rest-of-orders-kept]

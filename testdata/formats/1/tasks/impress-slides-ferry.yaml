format: 1
name: impress-slides-ferry
prompt: "Rearrange Documents/ferry-review.pptx: delete the slide titled \"Old timetable\", move the \"Questions\" slide to the very end, and duplicate the \"Traffic\" slide so that the copy comes right after the original. Save it as pptx."
checks:
  - id: sp-element-t
    description: The t of the <sp> element "Punctuality" is "Traffic".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: text_equals
    file: Documents/ferry-review.pptx
    format: zip
    pointer: /entries/[name=ppt~1slides~1slide4.xml]/view/root/children/[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 1]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:t]
    value: Traffic
    drafted: v004e6c6
  - id: sp-element-t-2
    description: The t of the <sp> element "Fleet" is "Questions".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: text_equals
    file: Documents/ferry-review.pptx
    format: zip
    pointer: /entries/[name=ppt~1slides~1slide8.xml]/view/root/children/[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 1]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:t]
    value: Questions
    drafted: v89a980a
  - id: rest-of-ferry-review-kept
    description: Apart from the task, Documents/ferry-review.pptx has its 2 <sp> elements as before.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/ferry-review.pptx
    format: zip
    pointer: /entries/[name=ppt~1slides~1slide4.xml]/view/root/children/[name=p:cSld]/children/[name=p:spTree]/children
    only: ["[name=p:grpSpPr]", "[name=p:nvGrpSpPr]", "[name=p:sp]"]
    except:
      - "**/attributes/id"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 1]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:t]/children"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 1]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cx"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 1]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cy"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cx"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cy"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:txBody]/children/[name=a:p][>a:r~1a:t=Nine in ten sailings on time]/children/[name=a:r]/children/[name=a:t]/children"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:txBody]/children/3/children/[name=a:r]/children/[name=a:t]/children"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:txBody]/children/[name=a:p][>a:r~1a:t=Fog cost eleven days]/children/[name=a:r]/children/[name=a:t]/children"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:txBody]/children/1/children/[name=a:r]/children/[name=a:t]/children"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:txBody]/children/[name=a:p][>a:r~1a:t=Cars level with last year]"
    any_order: true
    expect:
      - sha256:b3df6645820694ae3151
      - sha256:b277c39b801bdea1febb
      - sha256:bc8b4487d8e6e983e777
      - sha256:9d73eb2deef9bd04360c
    drafted: v7992fb1
  - id: rest-of-ferry-review-kept-2
    description: Apart from the task, Documents/ferry-review.pptx has its 2 <sp> elements as before.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/ferry-review.pptx
    format: zip
    pointer: /entries/[name=ppt~1slides~1slide8.xml]/view/root/children/[name=p:cSld]/children/[name=p:spTree]/children
    only: ["[name=p:grpSpPr]", "[name=p:nvGrpSpPr]", "[name=p:sp]"]
    except:
      - "**/attributes/id"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 1]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:t]/children"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 1]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cx"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 1]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cy"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cx"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cy"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:txBody]/children/[name=a:p][>a:r~1a:t=Relief vessel booked]/children/[name=a:r]/children/[name=a:t]/children"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:t]/children"
      - "[name=p:sp][>p:nvSpPr~1p:cNvPr@name=PlaceHolder 2]/children/[name=p:txBody]/children/[name=a:p][>a:r~1a:t=Refit due in February]"
    expect:
      - sha256:b3df6645820694ae3151
      - sha256:1a6322f53a61e1b732e1
      - sha256:af5f2f86419d23fa56e5
      - sha256:fe1bb5077bef4a721b0b
    drafted: v51cc10e
drafted: [sp-element-t, sp-element-t-2, rest-of-ferry-review-kept, rest-of-ferry-review-kept-2]

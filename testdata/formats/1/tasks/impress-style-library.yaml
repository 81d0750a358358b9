format: 1
name: impress-style-library
prompt: In Documents/mobile-library.pptx, make the titles of slides 2 and 5 36 pt and dark green (hex 1F6F43), and give slide 1, and only slide 1, a solid background of hex FFF2CC. Everything else stays the same. Save in PowerPoint format.
checks:
  - id: c-nv-pr-name
    description: The name of the c nv pr "PlaceHolder 2" is "PlaceHolder 5".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/mobile-library.pptx
    format: zip
    pointer: /entries/[name=ppt~1slideMasters~1slideMaster1.xml]/view/root/children/[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=Click to edit the outline text format]/children/[name=p:nvSpPr]/children/[name=p:cNvPr]/attributes/name
    value: PlaceHolder 5
    drafted: va6f99fd
  - id: c-nv-pr-name-2
    description: The name of the c nv pr "PlaceHolder 3" is "PlaceHolder 1".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/mobile-library.pptx
    format: zip
    pointer: /entries/[name=ppt~1slideMasters~1slideMaster1.xml]/view/root/children/[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=<footer>]/children/[name=p:nvSpPr]/children/[name=p:cNvPr]/attributes/name
    value: PlaceHolder 1
    drafted: v067ac6f
  - id: c-nv-pr-name-3
    description: The name of the c nv pr "PlaceHolder 4" is "PlaceHolder 2".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/mobile-library.pptx
    format: zip
    pointer: /entries/[name=ppt~1slideMasters~1slideMaster1.xml]/view/root/children/[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:fld=<number>]/children/[name=p:nvSpPr]/children/[name=p:cNvPr]/attributes/name
    value: PlaceHolder 2
    drafted: vae91136
  - id: bg-element-fff2cc-added
    description: Documents/mobile-library.pptx has exactly one <bg> element with srgb clr "fff2cc".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/mobile-library.pptx
    format: zip
    pointer: /entries/[name=ppt~1slides~1slide1.xml]/view/root/children/[name=p:cSld]/children
    matching: "[name=p:bg][>p:bgPr~1a:solidFill~1a:srgbClr@val=fff2cc]"
    equals: 1
    drafted: v7811573
  - id: sp-element-srgb-clr
    description: The srgb clr of the <sp> element "Where we stop" is "1f6f43".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/mobile-library.pptx
    format: zip
    pointer: /entries/[name=ppt~1slides~1slide2.xml]/view/root/children/[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=Where we stop]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:rPr]/children/[name=a:solidFill]/children/[name=a:srgbClr]/attributes/val
    value: "1f6f43"
    drafted: v3a06489
  - id: sp-element-srgb-clr-2
    description: The srgb clr of the <sp> element "Costs" is "1f6f43".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/mobile-library.pptx
    format: zip
    pointer: /entries/[name=ppt~1slides~1slide5.xml]/view/root/children/[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=Costs]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:rPr]/children/[name=a:solidFill]/children/[name=a:srgbClr]/attributes/val
    value: "1f6f43"
    drafted: v143ffde
  - id: rest-of-mobile-library-kept
    description: The rest of Documents/mobile-library.pptx is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/mobile-library.pptx
    format: zip
    pointer: /entries/[name=ppt~1slideMasters~1slideMaster1.xml]/view/root/children
    only:
      - "[name=p:sldLayoutIdLst]"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:nvGrpSpPr]"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp]"
    except:
      - "**/attributes/id"
      - "**/attributes/r:id"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp]/children/[name=p:spPr]"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=Click to edit the outline text format]/children/[name=p:nvSpPr]/children/[name=p:cNvPr]/attributes/name"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=<footer>]/children/[name=p:nvSpPr]/children/[name=p:cNvPr]/attributes/name"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:fld=<number>]/children/[name=p:nvSpPr]/children/[name=p:cNvPr]/attributes/name"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp]/children/[name=p:nvSpPr]/children/[name=p:cNvPr]/attributes/id"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=Click to edit the title text format]/children/[name=p:nvSpPr]/children/[name=p:cNvPr]/attributes/name"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cx"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cy"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=Click to edit the title text format]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:pPr]/attributes/algn"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:rPr]/attributes/sz"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:endParaRPr]/attributes/sz"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:fld]/attributes/id"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=<date~1time>]/children/[name=p:nvSpPr]/children/[name=p:cNvPr]/attributes/name"
    any_order: true
    expect: ["sha256:e31c61ab955374e1bf57", "sha256:5f3026a2ac9537c495b6"]
    drafted: v401662b
  - id: rest-of-mobile-library-kept-2
    description: The rest of Documents/mobile-library.pptx is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/mobile-library.pptx
    format: zip
    pointer: /entries/[name=ppt~1slides~1slide1.xml]/view/root/children
    only: ["[name=mc:AlternateContent]", "[name=p:cSld]"]
    except:
      - "**/attributes/id"
      - "[name=p:cSld]/children/[name=p:bg][>p:bgPr~1a:solidFill~1a:srgbClr@val=fff2cc]"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=Mobile Library Plan]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cx"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=Mobile Library Plan]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cy"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=Proposal to the council]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cx"
      - "[name=p:cSld]/children/[name=p:spTree]/children/[name=p:sp][>p:txBody~1a:p~1a:r=Proposal to the council]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cy"
    expect: ["sha256:ea68a618c8813dfb07bc", "sha256:3590a0f84bdbf93fd121"]
    drafted: vfb9c380
  - id: rest-of-mobile-library-kept-3
    description: Apart from the task, Documents/mobile-library.pptx has its 2 <sp> elements as before.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/mobile-library.pptx
    format: zip
    pointer: /entries/[name=ppt~1slides~1slide2.xml]/view/root/children/[name=p:cSld]/children/[name=p:spTree]/children
    only: ["[name=p:grpSpPr]", "[name=p:nvGrpSpPr]", "[name=p:sp]"]
    except:
      - "**/attributes/id"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Where we stop]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:rPr]/children/[name=a:solidFill]/children/[name=a:srgbClr]/attributes/val"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Where we stop]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cx"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Where we stop]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cy"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Where we stop]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:rPr]/attributes/sz"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Where we stop]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:endParaRPr]/attributes/sz"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Fourteen villages]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cx"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Fourteen villages]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cy"
    expect:
      - sha256:b3df6645820694ae3151
      - sha256:1a6322f53a61e1b732e1
      - sha256:73dda08eb0dcdbd7036d
      - sha256:64952efe7bd54445573f
    drafted: vc1ef487
  - id: rest-of-mobile-library-kept-4
    description: Apart from the task, Documents/mobile-library.pptx has its 2 <sp> elements as before.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/mobile-library.pptx
    format: zip
    pointer: /entries/[name=ppt~1slides~1slide5.xml]/view/root/children/[name=p:cSld]/children/[name=p:spTree]/children
    only: ["[name=p:grpSpPr]", "[name=p:nvGrpSpPr]", "[name=p:sp]"]
    except:
      - "**/attributes/id"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Costs]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:rPr]/children/[name=a:solidFill]/children/[name=a:srgbClr]/attributes/val"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Costs]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cx"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Costs]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cy"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Costs]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:r]/children/[name=a:rPr]/attributes/sz"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Costs]/children/[name=p:txBody]/children/[name=a:p]/children/[name=a:endParaRPr]/attributes/sz"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Lease]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cx"
      - "[name=p:sp][>p:txBody~1a:p~1a:r=Lease]/children/[name=p:spPr]/children/[name=a:xfrm]/children/[name=a:ext]/attributes/cy"
    expect:
      - sha256:b3df6645820694ae3151
      - sha256:1a6322f53a61e1b732e1
      - sha256:a0d13b079c4e2f84eb24
      - sha256:02609935bae1843b75c5
    drafted: v93f3f80
drafted:
  - c-nv-pr-name
  - c-nv-pr-name-2
  - c-nv-pr-name-3
  - bg-element-fff2cc-added
  - sp-element-srgb-clr
  - sp-element-srgb-clr-2
  - rest-of-mobile-library-kept
  - rest-of-mobile-library-kept-2
  - rest-of-mobile-library-kept-3
  - rest-of-mobile-library-kept-4

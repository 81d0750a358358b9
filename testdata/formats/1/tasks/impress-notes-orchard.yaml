format: 1
name: impress-notes-orchard
prompt: Add the speaker note "Mention that the damsons will not fruit for three years." to slide 3 of Documents/orchard-talk.odp, and set the Fade transition (variant Smoothly) on slides 2 and 4 only. Keep the existing notes. Save the file.
checks:
  - id: span-mt1
    description: The page number of the span "MT1" is 3. The page number of the span "MT1" is 3. The page number of the span "MT1" is 3.
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: value_equals
          file: Documents/orchard-talk.odp
          format: zip
          pointer: /entries/[name=styles.xml]/view/root/children/[name=office:master-styles]/children/[name=style:handout-master]/children/[name=draw:frame][@draw:style-name=Mgr2][@draw:text-style-name=MP4]/children/[name=draw:text-box]/children/[name=text:p]/children/[name=text:span]/children/[name=text:page-number]/children/0
          value: "3"
        - kind: value_equals
          file: Documents/orchard-talk.odp
          format: zip
          pointer: /entries/[name=styles.xml]/view/root/children/[name=office:master-styles]/children/[name=style:master-page]/children/[name=draw:frame][@presentation:style-name=Mpr1][@draw:text-style-name=MP4]/children/[name=draw:text-box]/children/[name=text:p]/children/[name=text:span]/children/[name=text:page-number]/children/0
          value: "3"
        - kind: value_equals
          file: Documents/orchard-talk.odp
          format: zip
          pointer: /entries/[name=styles.xml]/view/root/children/[name=office:master-styles]/children/[name=style:master-page]/children/[name=presentation:notes]/children/[name=draw:frame][@presentation:style-name=Mpr3][@draw:text-style-name=MP4]/children/[name=draw:text-box]/children/[name=text:p]/children/[name=text:span]/children/[name=text:page-number]/children/0
          value: "3"
    drafted: va176b41
  - id: style-fade-added
    description: Documents/orchard-talk.odp has exactly one style with type "fade".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/orchard-talk.odp
    format: zip
    pointer: /entries/[name=content.xml]/view/root/children/[name=office:automatic-styles]/children
    matching: "[name=style:style][>style:drawing-page-properties@smil:type=fade]"
    equals: 1
    drafted: v1b980ff
  - id: page-style-name
    description: The style name of the page "page2" is "dp3".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/orchard-talk.odp
    format: zip
    pointer: /entries/[name=content.xml]/view/root/children/[name=office:body]/children/[name=office:presentation]/children/[name=draw:page][@draw:name=page2]/attributes/draw:style-name
    value: dp3
    drafted: v1226f3c
  - id: par-fade-added
    description: The page "page2" has exactly one par with dur "2s" and type "fade".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/orchard-talk.odp
    format: zip
    pointer: /entries/[name=content.xml]/view/root/children/[name=office:body]/children/[name=office:presentation]/children/[name=draw:page][@draw:name=page2]/children
    matching: "[name=anim:par][>anim:par~1anim:transitionFilter@smil:dur=2s][>anim:par~1anim:transitionFilter@smil:type=fade]"
    equals: 1
    drafted: va010f6b
  - id: p-element-mention-that-the-damsons
    description: The frame "pr3" has exactly one <p> element with text "Mention that the damsons will not fruit for three years.".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: member_count
    file: Documents/orchard-talk.odp
    format: zip
    pointer: /entries/[name=content.xml]/view/root/children/[name=office:body]/children/[name=office:presentation]/children/[name=draw:page][@draw:name=page3]/children/[name=presentation:notes]/children/[name=draw:frame]/children/[name=draw:text-box]/children
    matching: "[name=text:p][=Mention that the damsons will not fruit for three years.]"
    equals: 1
    drafted: vd32068e
  - id: page-style-name-2
    description: The style name of the page "page4" is "dp3".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: Documents/orchard-talk.odp
    format: zip
    pointer: /entries/[name=content.xml]/view/root/children/[name=office:body]/children/[name=office:presentation]/children/[name=draw:page][@draw:name=page4]/attributes/draw:style-name
    value: dp3
    drafted: v3ca5432
  - id: par-fade-added-2
    description: The page "page4" has exactly one par with dur "2s" and type "fade". Documents/orchard-talk.odp has exactly one forbidden characters with name "Variant".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: any_of
    options:
      - - kind: member_count
          file: Documents/orchard-talk.odp
          format: zip
          pointer: /entries/[name=content.xml]/view/root/children/[name=office:body]/children/[name=office:presentation]/children/[name=draw:page][@draw:name=page4]/children
          matching: "[name=anim:par][>anim:par~1anim:transitionFilter@smil:dur=2s][>anim:par~1anim:transitionFilter@smil:type=fade]"
          equals: 1
        - kind: member_count
          file: Documents/orchard-talk.odp
          format: zip
          pointer: /entries/[name=settings.xml]/view/root/children/[name=office:settings]/children/[name=config:config-item-set][@config:name=ooo:configuration-settings]/children
          matching: "[name=config:config-item-map-indexed][@config:name=ForbiddenCharacters][>config:config-item-map-entry~1config:config-item@config:name=Variant]"
          equals: 1
    drafted: va0fc8fc
  - id: rest-of-orchard-talk-kept
    description: The rest of Documents/orchard-talk.odp is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/orchard-talk.odp
    format: zip
    pointer: /entries/[name=styles.xml]/view/root/children
    only:
      - "[name=office:font-face-decls]"
      - "[name=office:master-styles]/children/[name=style:handout-master]/children/[name=draw:frame]"
      - "[name=office:master-styles]/children/[name=style:master-page]/children/[name=draw:frame]"
      - "[name=office:master-styles]/children/[name=style:master-page]/children/[name=presentation:notes]/children/[name=draw:frame]"
    except:
      - "**/attributes/presentation:placeholder"
      - "[name=office:master-styles]/children/[name=style:handout-master]/children/[name=draw:frame][@draw:style-name=Mgr2][@draw:text-style-name=MP4]/children/[name=draw:text-box]/children/[name=text:p]/children/[name=text:span]/children/[name=text:page-number]/children"
      - "[name=office:master-styles]/children/[name=style:master-page]/children/[name=draw:frame][@presentation:style-name=Mpr1][@draw:text-style-name=MP4]/children/[name=draw:text-box]/children/[name=text:p]/children/[name=text:span]/children/[name=text:page-number]/children"
      - "[name=office:master-styles]/children/[name=style:master-page]/children/[name=presentation:notes]/children/[name=draw:frame][@presentation:style-name=Mpr3][@draw:text-style-name=MP4]/children/[name=draw:text-box]/children/[name=text:p]/children/[name=text:span]/children/[name=text:page-number]/children"
    expect:
      - sha256:e5b3c0a4cda74a98502b
      - children: ["sha256:e7cd280f267f56dbd49d", "sha256:7a0582dbb8cd4c45f083"]
    drafted: v0712bb6
  - id: rest-of-orchard-talk-kept-2
    description: The rest of Documents/orchard-talk.odp is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/orchard-talk.odp
    format: zip
    pointer: /entries/[name=content.xml]/view/root/children
    only:
      - "[name=office:font-face-decls]"
      - "[name=office:automatic-styles]/children/[name=style:style]"
      - "[name=office:automatic-styles]/children/[name=text:list-style]"
      - "[name=office:body]/children/[name=office:presentation]/children/[name=draw:page]"
    except:
      - "**/attributes/style:use-window-font-color"
      - "**/[name=draw:page-thumbnail]"
      - "[name=office:automatic-styles]/children/[name=style:style][>style:drawing-page-properties@smil:type=fade]"
      - "[name=office:body]/children/[name=office:presentation]/children/[name=draw:page][@draw:name=page2]/attributes/draw:style-name"
      - "[name=office:body]/children/[name=office:presentation]/children/[name=draw:page][@draw:name=page2]/children/[name=anim:par][>anim:par~1anim:transitionFilter@smil:dur=2s][>anim:par~1anim:transitionFilter@smil:type=fade]"
      - "[name=office:body]/children/[name=office:presentation]/children/[name=draw:page][@draw:name=page3]/children/[name=presentation:notes]/children/[name=draw:frame]/children/[name=draw:text-box]/children/[name=text:p][=Mention that the damsons will not fruit for three years.]"
      - "[name=office:body]/children/[name=office:presentation]/children/[name=draw:page][@draw:name=page4]/attributes/draw:style-name"
      - "[name=office:body]/children/[name=office:presentation]/children/[name=draw:page][@draw:name=page4]/children/[name=anim:par][>anim:par~1anim:transitionFilter@smil:dur=2s][>anim:par~1anim:transitionFilter@smil:type=fade]"
      - "[name=office:body]/children/[name=office:presentation]/children/[name=draw:page]/attributes/xml:id"
      - "[name=office:body]/children/[name=office:presentation]/children/[name=draw:page]/attributes/draw:id"
      - "[name=office:body]/children/[name=office:presentation]/children/[name=draw:page][@draw:name=page3]/children/[name=presentation:notes]/children/[name=draw:frame]/attributes/presentation:placeholder"
    expect: ["sha256:e5b3c0a4cda74a98502b", "sha256:b46d5961b0ad441c1519", "sha256:6d8994d716f082c40609"]
    drafted: v44aafbd
  - id: rest-of-orchard-talk-kept-3
    description: The rest of Documents/orchard-talk.odp is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/orchard-talk.odp
    format: zip
    pointer: /entries/[name=settings.xml]/view/root/children
    only: ["[name=office:settings]"]
    except:
      - "**/[name=config:config-item][@config:name=SelectedPage]"
      - "**/[name=config:config-item][@config:name=ZoomOnPage]"
      - "**/[name=config:config-item][@config:name=SaveThumbnail]"
      - "[name=office:settings]/children/[name=config:config-item-set][@config:name=ooo:configuration-settings]/children/[name=config:config-item-map-indexed][@config:name=ForbiddenCharacters][>config:config-item-map-entry~1config:config-item@config:name=Variant]"
    expect: ["sha256:dd8e21794046a3d3422a"]
    drafted: v5c5758c
drafted:
  - span-mt1
  - style-fade-added
  - page-style-name
  - par-fade-added
  - p-element-mention-that-the-damsons
  - page-style-name-2
  - par-fade-added-2
  - rest-of-orchard-talk-kept
  - rest-of-orchard-talk-kept-2
  - rest-of-orchard-talk-kept-3

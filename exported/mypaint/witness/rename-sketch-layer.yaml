format: 2
steps:
  - wait_focus: {title: sunny-day.ora - MyPaint (}
  - double_click: [1000, 203]
    in: {title: sunny-day.ora}
  - wait_window: {title: Layer}
  - wait_focus: {title: Layer Properties}
  - key: Control+a
  - type: "Crescent Moon\n"
  - wait_gone: {title: Layer}
  - wait_focus: {title: sunny-day.ora - MyPaint (}
  - key: Control+s
  - wait_file: Documents/sunny-day.ora
near_misses:
  auto.mistyped-1:
    - wait_focus: {title: sunny-day.ora - MyPaint (}
    - {double_click: [1000, 203], in: {title: sunny-day.ora}}
    - wait_window: {title: Layer}
    - wait_focus: {title: Layer Properties}
    - key: Control+a
    - type: "Crescent Mono\n"
    - wait_gone: {title: Layer}
    - wait_focus: {title: sunny-day.ora - MyPaint (}
    - key: Control+s
    - wait_file: Documents/sunny-day.ora
  auto.without-step-2:
    - wait_focus: {title: sunny-day.ora - MyPaint (}
    - key: Control+a
    - type: "Crescent Moon\n"
    - wait_gone: {title: Layer}
    - wait_focus: {title: sunny-day.ora - MyPaint (}
    - key: Control+s
    - wait_file: Documents/sunny-day.ora
about:
  definitions:
    keep-sunny-day-ora: "role: guard\nkind: outline_unchanged\nfile: Documents/sunny-day.ora\nformat: zip\nreading:\n  records: [image/stack, stack/layer]\nallow:\n  holds:\n    - is: entry\n      where: {path: stack.xml}\n      holds:\n        - is: stack\n          where: {\"@name\": Root}\n          holds: [{is: layer, where: {\"@mypaint:strokemap\": data/layer-00-strokemap.dat}, free: [\"@name\"]}]\n    - {is: entry, anywhere: true, moves: true}\n    - {is: layer, anywhere: true, free: [\"@selected\"]}\nexpect: sha256:67df38a0aebefda02794\nrough: [pixels]\nvalues:\n  - \"15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 15204aff 282f44ff 15204aff 15204a…\n  - \"00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 000000…\n  - \"656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051…\n  - \"656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051ff 656051…\n  - \"16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 292f44ff 16204aff 16204a…\n  - \"16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204aff 16204a…\n  - \"00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 000000…\n  - \"00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 000000…\nmarks: \"74ef2f8a44c90c1fcdac84f8c92ec37084f8e267733584f8910a4c3484f87e85760ce0d48bdb76a07117038703ec8a68cb1bf86af2a9c235c284cab274af\""
    name-of-sketch: "role: goal\nkind: outline_has\nfile: Documents/sunny-day.ora\nformat: zip\nreading:\n  records: [image/stack, stack/layer]\nfind:\n  holds:\n    - is: entry\n      where: {path: stack.xml}\n      holds:\n        - is: stack\n          where: {\"@name\": Root}\n          holds:\n            - is: layer\n              where: {\"@mypaint:strokemap\": data/layer-00-strokemap.dat}\n              has: {\"@name\": Crescent Moon}"

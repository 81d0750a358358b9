# Each instance has subtitles of its own, and clicks its own cell of a GTK table.
name: captions
command: [gaupol]
# Without this, each cell ends in the length of its text.
files: {.config/gaupol/gaupol.conf: files/gaupol.conf}
tasks:
  - name: correct-a-caption
    params:
      speakers: &speakers
        rows: {min: 5, max: 30}
        columns:
          name: {fake: name}
      speaker: {row_of: speakers}
      other: {row_of: speakers}
      name: {fake: name}
    files: {Videos/speakers.srt: files/speakers.srt.tera}
    command: [gaupol, Videos/speakers.srt]
    prompt: In Videos/speakers.srt, change the subtitle "{{ speaker.name }}" to "{{ name }}", and save.
    wordings:
      - The speaker whom Videos/speakers.srt calls "{{ speaker.name }}" is really "{{ name }}". Correct that subtitle, and save.
    file: Videos/speakers.srt
    goals:
      - says: change the subtitle "{{ speaker.name }}" to "{{ name }}"
        set: line "{{ speaker.name }}"
        to: {text: "{{ name }}"}
    steps:
      - double_click: {text: "{{ speaker.name }}", role: table cell}
      - key: Control+a
      - type: "{{ name }}\n"
      - key: Control+s
      - wait_file: Videos/speakers.srt
    other_routes:
      from-the-end-of-the-text:
        - double_click: {text: "{{ speaker.name }}", role: table cell}
        - key: End
        - key: Shift+Home
        - type: "{{ name }}\n"
        - click: {text: File, role: menu}
        - click: {text: Save, role: menu item}
        - wait_file: Videos/speakers.srt
    near_misses:
      another-speaker:
        - double_click: {text: "{{ other.name }}", role: table cell}
        - key: Control+a
        - type: "{{ name }}\n"
        - key: Control+s
        - wait_file: Videos/speakers.srt

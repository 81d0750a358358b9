format: 3
prompt: 'In Documents/de.po, translate "Water now" as "Jetzt gießen". The translation of "Every week" is wrong: it should be "Jede Woche", and no longer marked Needs Work. Finally, flag "Full sun" as Needs Work without changing its text. Save when you are done.'
file: Documents/de.po
goals:
  - says: translate "Water now" as "Jetzt gießen"
    set: message "Water now"
    to: {translation: Jetzt gießen}
  - says: it should be "Jede Woche", and no longer marked Needs Work
    set: message "Every week"
    to: {translation: Jede Woche, flags: none}
  - says: flag "Full sun" as Needs Work without changing its text
    set: message "Full sun"
    to: {flags: fuzzy}
may_change: [Documents/de.mo, .local/share/poedit/TranslationMemory]
context:
  - Save when you are done.

format: 3
prompt: Kannst du bitte die Saisonwertung in Documents/regatta-wertung.ods fertig machen? Sortiere das Blatt „Wertung“ nach Punkten absteigend; bei Gleichstand kommt das Boot mit mehr Siegen zuerst, und wenn auch die gleich sind, geht es alphabetisch nach Bootsname. Trag danach in „Platz“ fortlaufend 1, 2, 3 … ein (keine geteilten Plätze). Speichere die Datei und exportiere das fertige Blatt zusätzlich als regatta-wertung.csv in denselben Ordner (Semikolon als Trennzeichen, UTF-8).
file: Documents/regatta-wertung.ods
goals:
  - says: Sortiere das Blatt „Wertung“ nach Punkten absteigend
    order: Wertung!2:15
    by: [D descending, E descending, B]
  - says: Trag danach in „Platz“ fortlaufend 1, 2, 3 … ein
    set: final Wertung!A2:A15
    to: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
    needs: above
  - says: exportiere das fertige Blatt zusätzlich als regatta-wertung.csv in denselben Ordner (Semikolon als Trennzeichen, UTF-8)
    add: file
    with: {path: Documents/regatta-wertung.csv, delimiter: ";", encoding: utf-8, rows: {same_as: sheet "Wertung"}}
    needs: above
may_change: ["Wertung!A:F width"]
context:
  - Kannst du bitte die Saisonwertung in Documents/regatta-wertung.ods fertig machen?

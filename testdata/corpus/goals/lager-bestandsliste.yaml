format: 3
name: lager-bestandsliste
prompt: "Hallo, in Documents/Lagerbestand.ods fehlen auf dem Blatt „Bestand“ noch drei Dinge. Füge bitte zwischen Einzelpreis und Status eine Spalte „Lagerwert“ ein (Bestand mal Einzelpreis, als Formel, in Euro mit zwei Nachkommastellen). Außerdem soll die Zelle in der Spalte Bestand automatisch rot hinterlegt werden, sobald der Bestand unter dem Mindestbestand des Artikels liegt – Gleichstand ist noch in Ordnung. Und beim Status hätte ich gern für alle Artikel eine Auswahlliste mit aktiv, Auslauf und gesperrt; andere Eingaben sollen abgelehnt werden. Danach speichern, danke!"
file: Documents/Lagerbestand.ods
goals:
  - {says: zwischen Einzelpreis und Status eine Spalte, add: column, with: {header: Lagerwert}, place: {after: "Bestand!F:F"}}
  - says: Bestand mal Einzelpreis, als Formel, in Euro mit zwei Nachkommastellen
    set: new Bestand!G2:G17
    to: {value: {near: done, within: 0.0051}, decimals: 2, currency: done}
    follows: ["Bestand!D2:D17", "Bestand!F2:F17"]
  - says: sobald der Bestand unter dem Mindestbestand des Artikels liegt
    set: Bestand!D2:D17
    to: {marked: done}
    follows: ["Bestand!D2:E17"]
  - {says: automatisch rot hinterlegt, set: [Bestand!D3, Bestand!D17], to: {shown_fill: {shade: red}}}
  - says: [eine Auswahlliste mit aktiv, andere Eingaben sollen abgelehnt werden]
    add: validation
    with: {range: {covers: "H2:H17"}, type: list, choices: {members: [aktiv, Auslauf, gesperrt]}, on_error: stop}
    place: {in: sheet "Bestand"}
may_change: [{polish: edited}]
context: ["Hallo, in Documents/Lagerbestand.ods fehlen auf dem Blatt „Bestand“ noch drei Dinge.", "Danach speichern, danke!"]

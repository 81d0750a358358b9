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
  - says: automatisch rot hinterlegt
    set: [Bestand!D3, Bestand!D17]
    to:
      shown_fill:
        one_of:
          - {near: "#dd2020", within: 70}
          - {near: "#ff6666", within: 40}
          - {near: "#ff9999", within: 30}
          - {near: "#ffcccc", within: 20}
  - says: [eine Auswahlliste mit aktiv, andere Eingaben sollen abgelehnt werden]
    add: validation
    with:
      range: {matches: 'H[12]:H(1[7-9]|[2-9]\d|\d{3,})|H:H'}
      type: list
      one_of:
        - {choices: {members: [aktiv, Auslauf, gesperrt]}}
        - {choices: any, condition: {matches: 'Listen!\$A\$2:\$A\$(4|[5-9]|\d\d+)|[A-Za-z_]+'}}
      on_error: stop
    place: {in: sheet "Bestand"}
may_change:
  - name
  - {set: column, to: {width: {at_least: 1}}}
context: ["Hallo, in Documents/Lagerbestand.ods fehlen auf dem Blatt „Bestand“ noch drei Dinge.", "Danach speichern, danke!"]

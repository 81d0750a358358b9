format: 3
prompt: Dans Documents/bilan-cantine.odt, les six lignes séparées par des points-virgules (de « Jour » à « Vendredi ») doivent être remplacées par un vrai tableau à trois colonnes, au même endroit. Mets la ligne d'en-tête en gras, et pas les lignes des jours. Ajoute une dernière ligne avec « Total » dans la première colonne et le nombre de repas de la semaine dans la troisième. Enregistre le document, puis exporte la version finale en PDF dans le même dossier sous le nom bilan-cantine.pdf.
file: Documents/bilan-cantine.odt
goals:
  - says: les six lignes séparées par des points-virgules (de « Jour » à « Vendredi ») doivent être remplacées
    remove: paragraph "Jour;Plat;Repas servis" .. paragraph "Vendredi;…"
  - says: par un vrai tableau à trois colonnes, au même endroit
    add: table
    with: {columns: 3, "A1:C6": done}
    place: {after: paragraph "Voici la fréquentation…"}
  - says: Mets la ligne d'en-tête en gras, et pas les lignes des jours
    set: table
    to: {"A1:C1": {bold: true}, "A2:C6": {bold: false}}
  - says: Ajoute une dernière ligne avec « Total » dans la première colonne et le nombre de repas de la semaine dans la troisième
    set: table A7:C7
    to: [Total, none, 670]
  - says: exporte la version finale en PDF dans le même dossier sous le nom bilan-cantine.pdf
    add: file
    with: {path: Documents/bilan-cantine.pdf, words: {same_as: Documents/bilan-cantine.odt}}
    needs: above

format: 3
name: compte-rendu-conseil
prompt: "Peux-tu mettre au propre Documents/compte-rendu-mars.odt ? Les quatre points de l'ordre du jour doivent devenir une vraie liste numérotée (numérotation automatique). Sous « Actions à mener », transforme les lignes séparées par des points-virgules en un tableau à trois colonnes, avec la première ligne en gras. Ajoute enfin un en-tête de page « Association Les Tilleuls », calé à droite, puis enregistre. Merci !"
file: Documents/compte-rendu-mars.odt
goals:
  - says: une vraie liste numérotée
    set: paragraph "Approbation du précédent compte rendu" .. paragraph "Questions diverses"
    to: {list_marker: decimal, list_level: 1}
  - says: transforme les lignes séparées par des points-virgules
    remove: paragraph "Action;Responsable;Échéance" .. paragraph "Relancer les cotisations;Mme Belcourt;31 mai"
  - says: un tableau à trois colonnes, avec la première ligne en gras
    add: table
    place: {after: paragraph "Actions à mener"}
    with:
      columns: 3
      rows:
        - [Action, Responsable, Échéance]
        - [Demander trois devis, M. Lavergnat, 15 avril]
        - [Réserver la cour, Mme Orsenne, 30 avril]
        - [Imprimer les affiches, M. Tissandre, 12 mai]
        - [Relancer les cotisations, Mme Belcourt, 31 mai]
      A1:C1: {bold: true}
      A2:C5: {bold: false}
  - {says: Ajoute enfin un en-tête de page, add: header, with: {text: Association Les Tilleuls, align: right}, place: any}
may_change:
  - paragraph "Approbation du précédent compte rendu" .. paragraph "Questions diverses" style, indent_left, indent_first, list_label, tabs, space_after, space_before
  - {set: page, to: {margins/top: {near: seed, within: 1.5}}}
context: ["Peux-tu mettre au propre Documents/compte-rendu-mars.odt ?", "Merci !"]

format: 3
prompt: From Documents/laps.csv, write the swimmers and their laps to Documents/ranking.txt, one to a line, most laps first.
goals:
  - says: write the swimmers and their laps to Documents/ranking.txt, one to a line, most laps first
    add: file
    with:
      path: Documents/ranking.txt
      lines: [{matches: 'Omar\W+19'}, {matches: 'Bex\W+15'}, {matches: 'Ilse\W+12'}]

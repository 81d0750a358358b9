format: 3
prompt: In Documents/quiz.xlsx, sort the players by points, highest first, and save.
file: Documents/quiz.xlsx
goals:
  - says: sort the players by points, highest first
    order: Quiz!2:7
    by: [B descending]

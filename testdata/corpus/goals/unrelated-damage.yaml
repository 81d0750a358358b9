format: 3
prompt: In Documents/shop.db change the city of "Harbour Bakery" to Leeds.
file: Documents/shop.db
goals:
  - says: change the city of "Harbour Bakery" to Leeds
    set: customer "Harbour Bakery"
    to: {city: Leeds}

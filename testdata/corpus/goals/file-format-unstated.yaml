format: 3
prompt: Make a playlist that plays dawn, dusk and then dawn again, and save it in Music under the name loop.
goals:
  - says: Make a playlist that plays dawn, dusk and then dawn again, and save it in Music under the name loop
    add: file
    with:
      path: {matches: 'Music/loop\.\w+'}
      text: {matches: '(?:(?!\.ogg).)*dawn\.ogg(?:(?!\.ogg).)*dusk\.ogg(?:(?!\.ogg).)*dawn\.ogg(?:(?!\.ogg).)*'}

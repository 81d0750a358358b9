format: 3
name: easytag-album
prompt: "Please fix some tags in my Music folder with EasyTAG. The song titled \"Track 3\" is really called \"Winter Ferry\", \"North Pier\" should have Mira Velt as its artist, and the year of all the songs on the album \"Salt Roads\" should be 2019. Keep the file names as they are, and save the changes."
goals:
  - {says: is really called "Winter Ferry", file: Music/03-track.mp3, set: tags/title, to: Winter Ferry}
  - {says: should have Mira Velt as its artist, file: Music/04-north-pier.mp3, set: tags/artist, to: Mira Velt}
  - {says: should be 2019, file: Music/01-low-tide.mp3, set: tags/date, to: 2019}
  - {says: should be 2019, file: Music/02-paper-boats.mp3, set: tags/date, to: 2019}
  - {says: should be 2019, file: Music/03-track.mp3, set: tags/date, to: 2019}
  - {says: should be 2019, file: Music/04-north-pier.mp3, set: tags/date, to: 2019}
context: ["Please fix some tags in my Music folder with EasyTAG.", "Keep the file names as they are, and save the changes."]

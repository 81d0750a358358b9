format: 3
name: both
of: [swap-tea, note-tomorrow]
signed: true

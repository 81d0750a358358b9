format: 3
name: dental-waiting-room-show
prompt: "Documents/waiting-room.odp plays on the screen in our waiting room. Give every slide a Fade transition and have each one move on by itself after 8 seconds. We now close at 14:00 on Saturdays, so update that. And swap the photo on the garden entrance slide for Pictures/entrance-new.png, in the same position and at the same size as the old one. Save the presentation."
file: Documents/waiting-room.odp
goals:
  - {says: Give every slide a Fade transition, set: slide 1 .. slide 5, to: {transition/effect: fade}}
  - {says: move on by itself after 8 seconds, set: slide 1 .. slide 5, to: {transition/after: 8}}
  - {says: We now close at 14:00 on Saturdays, set: slide 2 paragraph "Saturday…", to: {text: "Saturday 9:00 to 14:00"}}
  - says: swap the photo on the garden entrance slide
    holds: final slide "Our garden entrance" image
    count: 1
    is:
      content: "sha256:0755776f96124d277305"
      x: {near: 7, within: 0.15}
      y: {near: 4.2, within: 0.15}
      width: {near: 14, within: 0.15}
      height: {near: 10.5, within: 0.15}
may_change:
  - slide transition/*
  - {set: other, to: {matches: '.*<settings( (endless|pause)="[^"]*")+/>.*'}}      # looping the show
  - slide "Our garden entrance" image
  - slide "Our garden entrance" layout
  - {polish: edited}
context:
  - "Documents/waiting-room.odp plays on the screen in our waiting room."
  - "Save the presentation."

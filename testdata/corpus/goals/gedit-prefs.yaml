format: 3
prompt: 'Please set up gedit''s preferences for our coding style: a tab width of 4 with spaces inserted instead of tabs, the right margin displayed at column 100, and the Quick Highlight plugin turned on. Keep my other preferences as they are and do not edit the open file. Close the Preferences window when you are done (it saves as you go).'
file: .config/dconf/user
goals:
  - says: a tab width of 4 with spaces inserted instead of tabs
    set: org/gnome/gedit/preferences/editor
    to: {tabs-size: 4, insert-spaces: true}
  - says: the right margin displayed at column 100
    set: org/gnome/gedit/preferences/editor
    to: {display-right-margin: true, right-margin-position: 100}
  - says: the Quick Highlight plugin turned on
    set: org/gnome/gedit/plugins/active-plugins
    to: {gains: quickhighlight}
  - says: do not edit the open file
    holds: Documents/deploy.py
    is: seed
may_change: [org/gnome/gedit/state*, org/gnome/gedit/plugins/filebrowser*]
context:
  - Close the Preferences window when you are done (it saves as you go).
defaults:
  org/gnome/gedit/preferences/editor/auto-indent: true
  org/gnome/gedit/preferences/editor/background-pattern: none
  org/gnome/gedit/preferences/editor/wrap-last-split-mode: word

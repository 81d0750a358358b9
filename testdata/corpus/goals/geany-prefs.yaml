format: 3
prompt: In Geany's preferences, turn on "Confirm exit" and set the "Project files" path to /home/user/Documents.
file: .config/geany/geany.conf
goals:
  - says: turn on "Confirm exit"
    set: geany/pref_main_confirm_exit
    to: true
  - says: set the "Project files" path to /home/user/Documents
    set: project/project_file_path
    to: {path: Documents}
may_change: [files, geany/geometry, geany/treeview_position, geany/msgwindow_position]

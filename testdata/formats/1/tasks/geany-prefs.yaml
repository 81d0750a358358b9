format: 1
name: geany-prefs
prompt: In Geany's preferences, turn on "Confirm exit" and set the "Project files" path to /home/user/Documents.
checks:
  - id: pref-main-confirm-exit
    description: The setting pref_main_confirm_exit is true.
    why: "Goal: the demonstration changed this, and the prompt speaks of it."
    kind: value_equals
    file: ".config/geany/geany.conf"
    format: ini
    pointer: /groups/geany/pref_main_confirm_exit
    value: "true"
    drafted: v4348ac8
  - id: project-file-path
    description: The setting project_file_path is "/home/user/Documents".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: value_equals
    file: ".config/geany/geany.conf"
    format: ini
    pointer: /groups/project/project_file_path
    value: /home/user/Documents
    drafted: vc79808c
  - id: other-geany-settings-kept
    description: The other settings in geany are as they were.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: ".config/geany/geany.conf"
    format: ini
    pointer: /groups/geany
    partial: true
    expect:
      default_open_path: ""
      cmdline_new_files: "true"
      notebook_double_click_hides_widgets: "false"
      tab_close_switch_to_mru: "false"
      tab_pos_sidebar: "2"
      symbols_sort_mode: "0"
      msgwin_orientation: "1"
      highlighting_invert_all: "false"
      check_detect_indent: "false"
      detect_indent_width: "false"
      use_tab_to_indent: "true"
      pref_editor_tab_width: "4"
      indent_mode: "2"
      indent_type: "1"
      virtualspace: "1"
      autocomplete_doc_words: "false"
      completion_drops_rest_of_word: "false"
      autocompletion_max_entries: "30"
      autocompletion_update_freq: "250"
      color_scheme: ""
      disk_check_timeout: "30"
      show_editor_scrollbars: "true"
      brace_match_ltgt: "false"
      use_gtk_word_boundaries: "true"
      indent_hard_tab_width: "8"
      editor_ime_interaction: "0"
      use_atomic_file_saving: "false"
      gio_unsafe_save_backup: "false"
      use_gio_unsafe_file_saving: "true"
      keep_edit_history_on_reload: "true"
      show_keep_edit_history_on_reload_msg: "true"
      reload_clean_doc_on_file_change: "false"
      save_config_on_file_change: "true"
      extract_filetype_regex: "-\\\\*-\\\\s*([^\\\\s]+)\\\\s*-\\\\*-"
      allow_always_save: "false"
      replace_and_find_by_default: "true"
      show_symbol_list_expanders: "true"
      compiler_tab_autoscroll: "true"
      statusbar_template: "line: %l / %L\t col: %c\t sel: %s\t %w      %t      %mmode: %M      encoding: %e      filetype: %f      scope: %S"
      new_document_after_close: "false"
      msgwin_status_visible: "true"
      msgwin_compiler_visible: "true"
      msgwin_messages_visible: "true"
      msgwin_scribble_visible: "true"
      documents_show_paths: "true"
      sidebar_page: "0"
      pref_main_load_session: "true"
      pref_main_project_session: "true"
      pref_main_project_file_in_basedir: "false"
      pref_main_save_winpos: "true"
      pref_main_save_wingeom: "true"
      pref_main_suppress_status_messages: "false"
      switch_msgwin_pages: "false"
      beep_on_errors: "true"
      sidebar_symbol_visible: "true"
      sidebar_openfiles_visible: "true"
      editor_font: Monospace 10
      tagbar_font: Sans 9
      msgwin_font: Monospace 9
      show_notebook_tabs: "true"
      show_tab_cross: "true"
      tab_order_ltr: "true"
      tab_order_beside: "false"
      tab_pos_editor: "2"
      tab_pos_msgwin: "0"
      show_indent_guide: "false"
      show_white_space: "false"
      show_line_endings: "false"
      show_markers_margin: "true"
      show_linenumber_margin: "true"
      long_line_enabled: "true"
      long_line_type: "0"
      long_line_column: "72"
      long_line_color: "#C2EBC2"
      symbolcompletion_min_chars: "4"
      use_folding: "true"
      unfold_all_children: "false"
      use_indicators: "true"
      line_wrapping: "false"
      auto_close_xml_tags: "true"
      complete_snippets: "true"
      auto_complete_symbols: "true"
      pref_editor_disable_dnd: "false"
      pref_editor_smart_home_key: "true"
      pref_editor_newline_strip: "false"
      line_break_column: "72"
      auto_continue_multiline: "true"
      comment_toggle_mark: "~"
      autoclose_chars: "0"
      pref_editor_default_new_encoding: UTF-8
      pref_editor_default_open_encoding: none
      default_eol_character: "2"
      pref_editor_new_line: "true"
      pref_editor_ensure_convert_line_endings: "false"
      pref_editor_replace_tabs: "false"
      pref_editor_trail_space: "false"
      pref_toolbar_show: "true"
      pref_toolbar_append_to_menu: "false"
      pref_toolbar_use_gtk_default_style: "true"
      pref_toolbar_use_gtk_default_icon: "true"
      pref_toolbar_icon_style: "0"
      pref_toolbar_icon_size: "0"
      pref_template_developer: Unknown
      pref_template_company: ""
      pref_template_mail: user@rea-jxflggjoks
      pref_template_initial: U
      pref_template_year: "%Y"
      pref_template_date: "%Y-%m-%d"
      pref_template_datetime: "%d.%m.%Y %H:%M:%S %Z"
      context_action_cmd: ""
      sidebar_visible: "true"
      statusbar_visible: "true"
      msgwindow_visible: "true"
      color_picker_palette: ""
      scribble_text: Type here what you want, use it as a notice/scratch board
      custom_date_format: ""
    drafted: vda8ea17
  - id: report-py-kept
    description: Documents/report.py is as it was.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: Documents/report.py
    format: text
    pointer: /lines
    except: ["[=]"]
    expect: ["def total(rows):", "    return sum(r[\"amount\"] for r in rows)"]
    drafted: v5a857e8
drafted: [pref-main-confirm-exit, project-file-path, other-geany-settings-kept, report-py-kept]

format: 1
name: path-spelling
prompt: Set the download folder to Documents/Invoices.
checks:
  - id: download-folder
    description: The setting download_folder holds "home/user/Documents/Invoices".
    why: "Goal: the demonstration changed this, and the prompt gives the value."
    kind: text_contains
    file: ".config/fetch/settings.ini"
    format: ini
    pointer: /groups/files/download_folder
    value: home/user/Documents/Invoices
    drafted: vff90ddc
  - id: other-files-settings-kept
    description: The other settings in files are as they were.
    why: "Guard: the demonstration left this as it was."
    kind: unchanged
    file: ".config/fetch/settings.ini"
    format: ini
    pointer: /groups/files
    partial: true
    expect: {ask: "false"}
    drafted: vd65fab8
drafted: [download-folder, other-files-settings-kept]

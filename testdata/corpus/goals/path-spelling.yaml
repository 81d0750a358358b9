format: 3
prompt: Set the download folder to Documents/Invoices.
file: .config/fetch/settings.ini
goals:
  - says: Set the download folder to Documents/Invoices
    set: files/download_folder
    to: {path: Documents/Invoices}

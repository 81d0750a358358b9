format: 3
name: filezilla-client-sites
prompt: "Tidy my FileZilla Site Manager, please. The live Brookside Vets server has moved to port 2222 (staging hasn't). Corner Cycles is no longer a client, so delete that site. And add a site called Larch Bakery in the Clients folder: SFTP to files.larchbakery.example on the standard port, user larchweb, logon type \"Ask for password\". Save with OK; don't connect to anything."
file: .config/filezilla/sitemanager.xml
goals:
  - says: [has moved to port 2222, delete that site, add a site called Larch Bakery in the Clients folder]
    answers_for: [.config/filezilla/sitemanager.xml]
    python: |
      import xml.etree.ElementTree as ET
      def sites(folder, path=()):
          for server in folder.findall("Server"):
              site = {e.tag: "".join(e.itertext()).strip() for e in server}
              if site["Name"] == "Larch Bakery":
                  site = {key: site.get(key) for key in ("Name", "Host", "Port", "Protocol", "User", "Logontype")}
              yield path, sorted((k, v) for k, v in site.items() if v and (k, v) != ("Colour", "0"))
          for inner in folder.findall("Folder"):
              yield from sites(inner, (*path, inner.text.strip()))
      def read(state):
          return sorted(sites(ET.fromstring(state[".config/filezilla/sitemanager.xml"].data).find("Servers")))
      def check(seed, done, attempt):
          want, got = read(done), read(attempt)
          return want == got or f"differs in {[s for s in want + got if want.count(s) != got.count(s)]}"
context:
  - "Tidy my FileZilla Site Manager, please."
  - "Save with OK; don't connect to anything."

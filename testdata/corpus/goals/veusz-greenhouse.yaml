format: 3
name: veusz-greenhouse
prompt: "Please fix the plot in Documents/greenhouse.vsz. The southbed curve is drawing the \"outside\" dataset by mistake; it should draw \"south\". Change the y axis label to \"Temperature (°C)\", delete the trial curve (keep all the datasets), and add a key so that people can tell the two beds apart. Then save it."
file: Documents/greenhouse.vsz
goals:
  - says: [it should draw "south", Change the y axis label, delete the trial curve (keep all the datasets), add a key]
    answers_for: [Documents/greenhouse.vsz]
    python: |
      import ast, posixpath, re
      def read(state):
          "Each widget, setting and dataset. A key's name and looks are free."
          found, here, keys = [], "/", {}
          for line in ast.parse(state["Documents/greenhouse.vsz"].text).body:
              call, args = line.value.func.id, [ast.literal_eval(a) for a in line.value.args]
              if call == "To":
                  here = posixpath.normpath(posixpath.join(here, args[0]))
              elif call == "Add":
                  path = posixpath.join(here, next(k.value.value for k in line.value.keywords if k.arg == "name"))
                  if args[0] == "key": keys[path] = True
                  found.append((here if args[0] == "key" else path, args[0]))
              elif call == "Set":
                  if here not in keys or args[0] in ("hide", "Text/hide", "exclude") and args[1]:
                      found.append((here, args[0], re.sub(r"\\deg ?|\^\{?\\circ\}?|º", "°", str(args[1]).strip())))
              elif call != "AddImportPath":
                  found.append((call, *map(str, args)))
          return sorted(found)
      def check(seed, done, attempt):
          want, got = read(done), read(attempt)
          return want == got or f"differs in {set(want) ^ set(got)}"
context:
  - "Please fix the plot in Documents/greenhouse.vsz."
  - "Then save it."

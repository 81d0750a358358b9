"""A task that is due tomorrow, on a computer whose date, time zone and screen are set."""

from support import rea_json, scenario, write_files

WORLD = {"today": "2026-11-02", "timezone": "America/New_York", "screen": "1920x1080"}
#: It stores 23:00 on a day so many days from now. In UTC, that is already the day after.
REMINDERS = """
import datetime, json, pathlib, threading, time, tkinter
time.sleep(0.01), threading.Event().wait(0.01)
field = tkinter.Entry()
def save(_):
    due = datetime.datetime.now().replace(hour=23) + datetime.timedelta(int(field.get()))
    pathlib.Path("Documents/rent.json").write_text(json.dumps({"due": int(due.timestamp())}))
field.bind("<Return>", save)
field.pack()
field.focus()
field.mainloop()
"""
RENT = "Documents/rent.json"
PROMPT = "Make the rent due tomorrow."


def due_in(days):
    return [{"type": f"{days}\n"}, {"wait_file": RENT}]


def build_reminders(folder, *flags):
    write_files(folder, {"rent.json": '{"due": 0}', "app.py": REMINDERS})
    goal = {"says": PROMPT, "file": RENT, "set": "due", "to": {"day": "2026-11-03"}}
    task = {"name": "rent", "prompt": PROMPT, "goals": [goal], "steps": due_in(1), "near_misses": {"today": due_in(0)}}
    # A launcher may clear the environment.
    service = ["sh", "-c", "env -i /bin/date '+%F %Z' > Documents/seen.txt; exec sleep 9999"]
    files = {RENT: "rent.json", "app.py": "app.py"}
    file = scenario(folder, command=["python3", "app.py"], services=[service], files=files, tasks=[task], **WORLD)
    said = rea_json("build", file, *flags, cwd=folder)
    assert said["witness"]["passed"] and "agentenv cannot set" in " ".join(said["warnings"])
    return folder

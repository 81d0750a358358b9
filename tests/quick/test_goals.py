"""The verbs, values and guard of docs/goals.md, on files of plain text."""

import json

import pytest

from made_up_tasks import Task
from rea_goals.goal import Mistake

LIST = "# Dairy\nMilk\nCream\n# Fruit\nPears\n"
RC = ".config/app/app.ini"


def items(*records, **more):
    return json.dumps({"items": records} | more)


OAK, ELM, ASH = ({"id": at, "name": name, "size": at * 10} for at, name in enumerate(("Oak", "Elm", "Ash"), 1))
TREES = items(OAK, ELM, ASH)


@pytest.mark.parametrize(
    ("want", "seed", "done", "right", "wrong"),
    [
        ("63.48", "1", "63.48", "6348/100", "63.84"),
        ("true", "false", "true", "1", "0"),
        ("'#ff0000'", "blue", "#ff0000", "red", "#800000"),
        ('"it\'s"', "a", "it's", "it\u2019s", "its"),
        ("done", "1", "2", "2.0", "3"),
        ("some", "", "a", "b", ""),
        ("none", "a", "", "none", "b"),
        ("{exactly: done}", "a", "done", "done", "Done"),
        ("{one_of: [b, c]}", "a", "b", "c", "d"),
        ("{all_of: [{at_least: 2}, {at_most: 4}]}", "1", "2", "4", "5"),
        ("{not: seed}", "a", "b", "c", "a"),
        ("{between: [2.5, 3.6]}", "1", "3", "3.6", "3.7"),
        ("{near: done, within: 0.1}", "1", "3", "3.1", "3.2"),
        ("{matches: 'b+'}", "a", "b", "bb", "bba"),
        ("{contains: [swap, Oct]}", "a", "swap in Oct", "OCT swap", "swap"),
        ("{replace: cat, by: dog}", "a cat", "a dog", "a dog", "dog"),
        ("{day: '2026-11-03'}", "0", "2026-11-03", "1793707200", "2026-11-04"),
        ("{path: Documents/A}", "a", "/home/user/Documents/A", "file:///home/user/Documents/A/", "~/Documents"),
        ("{members: [a, b]}", "a", "a,b", "b,a", "a,b,c"),
        ("{in_order: [a, b]}", "a", "a,b", "a, b", "b,a"),
        ("{gains: c}", "a b", "a b,c", "c,a b", "c"),
        ("{loses: b}", "a,b,c", "a,c", "c,a", "a"),
    ],
)
def test_a_value(tmp_path, want, seed, done, right, wrong):
    seed, done, right, wrong = (f"[view]\nother=1\nkey={value}\n" for value in (seed, done, right, wrong))
    task = Task(tmp_path, f"{{file: {RC}, goals: [{{set: view, to: {{key: {want}}}}}]}}", seed, done)
    assert task.flaws(right) == ""
    assert "view/key: wanted" in task.flaws(wrong)


def test_in_json_a_text_is_no_number(tmp_path):
    goals = "{file: a.json, goals: [{set: 'item[name=Oak]', to: {size: 8}}]}"
    task = Task(tmp_path, goals, items(OAK), items(OAK | {"size": 8}))
    assert task.flaws(items(OAK | {"size": "8"})) == 'a.json item size: wanted 8, found "8"'


def test_a_field_outranks_the_operator_of_its_name(tmp_path):
    old, new = ({"name": "Gym", "day": day, "path": day, "done": day == "Friday"} for day in ("Monday", "Friday"))
    goals = "{file: a.json, goals: [{set: item 1, to: {day: Friday, path: Friday}}, {set: item 1, to: {done: true}}]}"
    task = Task(tmp_path, goals, items(old), items(new))
    assert 'day: wanted "Friday", found "Sunday"' in task.flaws(items(new | {"day": "Sunday"}))


def test_a_record_is_followed_through_a_new_id_and_all_else_is_guarded(tmp_path):
    goals = "{file: a.json, goals: [{set: 'item[size>15][size<25]', to: {name: Yew}}]}"
    yew = ELM | {"name": "Yew"}
    task = Task(tmp_path, goals, TREES, items(OAK, yew, ASH))
    assert task.flaws(items(OAK, yew | {"id": 9}, ASH)) == ""
    assert task.flaws(items(OAK, yew, ASH | {"size": 3})) == "a.json item[name=Ash] size: wanted 30, found 3"
    assert "is gone" in task.flaws(items(OAK, yew))
    assert "has moved" in task.flaws(items(yew, OAK, ASH))


@pytest.mark.parametrize(("other_fields", "passes"), [("any", True), ("done", False)])
def test_add(tmp_path, other_fields, passes):
    goals = f"{{file: a.json, goals: [{{add: item, with: {{name: Ash}}, other_fields: {other_fields}}}]}}"
    task = Task(tmp_path, goals, items(OAK, ELM), TREES)
    assert task.flaws(items(ASH, OAK, ELM)) == ""
    assert (task.flaws(items(OAK, ELM, ASH | {"size": 1})) == "") == passes
    assert "is new" in task.flaws(items(OAK, ELM, ASH, ASH | {"id": 4}))
    assert "hidden" in task.flaws(items(OAK, ELM, ASH | {"hidden": True}))


def test_a_slip_in_a_new_record_costs_its_goal_and_is_no_damage(tmp_path):
    task = Task(tmp_path, "{file: a.json, goals: [{add: item, with: {name: Ash, size: 30}}]}", items(OAK, ELM), TREES)
    assert [passed for passed, _ in task.verdicts(items(OAK, ELM, ASH | {"size": 3}))] == [False, True]


@pytest.mark.parametrize(
    ("place", "done", "allowed"),
    [
        ("any", 2, [0, 1, 2, 3, 4, 5]),
        ("first", 0, [0]),
        ("last", 5, [5]),
        ("{after: line 2}", 2, [2]),
        ("{before: line 2}", 1, [1]),
        ("{next_to: line 2}", 2, [1, 2]),
        ("{anywhere_after: line 1, anywhere_before: line 4}", 2, [1, 2, 3]),
    ],
)
def test_a_place(tmp_path, place, done, allowed):
    lines = LIST.splitlines()
    states = ["\n".join([*lines[:at], "Butter", *lines[at:]]) for at in range(6)]
    task = Task(tmp_path, f"{{file: a.txt, goals: [{{add: line, place: {place}}}]}}", LIST, states[done])
    assert [at for at, state in enumerate(states) if not task.flaws(state)] == allowed


def test_several_new_records_get_a_value_each(tmp_path):
    goals = "{file: a.txt, goals: [{add: line, count: 2, with: {text: [Figs, {contains: plum}]}, place: last}]}"
    task = Task(tmp_path, goals, LIST, f"{LIST}Figs\nPlums\n")
    assert task.flaws(f"{LIST}\nFigs\nRed plums\n") == ""
    assert task.flaws(f"{LIST}Figs\nFigs\n")
    assert "does not follow" in task.flaws(f"{LIST}Plums\nFigs\n")


def test_remove(tmp_path):
    goals = """{file: a.txt, goals: [{remove: 'line "Milk" .. line "Cr…"'}]}"""
    task = Task(tmp_path, goals, LIST, "# Dairy\n# Fruit\nPears\n")
    assert "is still there" in task.flaws("# Dairy\nCream\n# Fruit\nPears\n")
    assert "is new" in task.flaws("# Dairy\n\n# Fruit\nPears\n")


def test_move(tmp_path):
    def groups(*lists):
        return json.dumps(
            {"groups": [{"name": name, "items": own} for name, own in zip(("Near", "Far"), lists, strict=True)]}
        )

    goals = """{file: a.json, goals: [{move: item "Elm", into: group "Far"}]}"""
    task = Task(tmp_path, goals, groups([OAK, ELM], [ASH]), groups([OAK], [ASH, ELM]))
    assert task.flaws(groups([OAK], [ELM | {"id": 7}, ASH])) == ""
    assert task.flaws(groups([OAK, ELM], [ASH, ELM | {"id": 7}]))
    assert "size: wanted 20, found 2" in task.flaws(groups([OAK], [ASH, ELM | {"size": 2}]))


@pytest.mark.parametrize("how", ["by: [name]", "by: [size descending]", "as: [Ash, Elm, Oak]", "as: done"])
def test_order(tmp_path, how):
    task = Task(tmp_path, f"{{file: a.json, goals: [{{order: item, {how}}}]}}", TREES, items(ASH, ELM, OAK))
    assert task.flaws(items(ELM, ASH, OAK))
    assert "is gone" in task.flaws(items(ASH, OAK))


def test_an_order_takes_in_what_goals_add(tmp_path):
    goals = "{file: a.json, goals: [{add: item, with: {name: Elm}}, {order: item, by: [name]}]}"
    task = Task(tmp_path, goals, items(ASH, OAK), items(ASH, ELM, OAK))
    assert "which is not by name" in task.flaws(items(ASH, OAK, ELM))


def test_holds_outranks_may_change_and_needs_waits_for_the_goals_above(tmp_path):
    goals = """
    file: a.json
    goals:
      - {set: item "Oak", to: {size: 1}}
      - {holds: item "Elm", is: seed}
      - {holds: "final item[size>99]", count: 0, needs: above}
    may_change: [item size]
    """
    oak = OAK | {"size": 1}
    task = Task(tmp_path, goals, TREES, items(oak, ELM, ASH))
    assert task.flaws(items(oak, ELM, ASH | {"size": 2})) == ""
    assert "wanted 20, found 2" in task.flaws(items(oak, ELM | {"size": 2}, ASH))
    assert "wanted 0, found 1" in task.flaws(items(oak, ELM, ASH | {"size": 100}))
    assert task.verdicts(TREES)[2] == (False, "a goal above it fails")


def test_an_attempt_that_a_final_address_does_not_fit_fails_and_is_no_error(tmp_path):
    goals = "{file: a.json, goals: [{set: final item, count: any, to: {size: [1, 2]}}]}"
    task = Task(tmp_path, goals, items(OAK, ELM), items(OAK | {"size": 1}, ELM | {"size": 2}))
    assert "the list has 2 values" in task.flaws(TREES)


@pytest.mark.parametrize(
    ("entry", "right", "wrong"),
    [
        ("state", "[state]\nzoom=2\ntop=5\n", "[states]\nzoom=2\n"),
        ("'* zoom'", "[state]\nzoom=2\n", "[state]\ntop=5\n"),
        ("state/t*", "[state]\nzoom=1\ntop=5\n", "[state]\nzoom=2\n"),
        ("{named: [zoom]}", "[state]\nlastZoom=2\n", "[state]\nzoom=1\nzoomed=2\n"),
        ("{set: state/zoom, to: {at_most: 2}}", "[state]\nzoom=2\n", "[state]\nzoom=3\n"),
    ],
)
def test_may_change(tmp_path, entry, right, wrong):
    goals = f"{{file: {RC}, goals: [{{set: view/wrap, to: true}}], may_change: [{entry}]}}"
    wrapped, state = "[view]\nwrap=true\n", "[state]\nzoom=1\n"
    task = Task(tmp_path, goals, state, wrapped + state)
    assert task.flaws(wrapped + right) == ""
    assert task.flaws(wrapped + wrong)


def test_a_field_may_be_as_in_an_idle_save_or_with_as_done_as_in_the_demonstration(tmp_path):
    def state(size, app, tab):
        return items(OAK | {"size": size}, app=app, tab=tab)

    goals = "{file: a.json, goals: [{set: item, to: {size: 1}}], may_change: [{as_done: tab}]}"
    task = Task(tmp_path, goals, state(9, "old", 1), state(1, "new", 2), idle=state(9, "new", 1))
    assert task.flaws(state(1, "old", 1)) == ""
    assert "app" in task.flaws(state(1, "other", 1))
    assert "tab" in task.flaws(state(1, "new", 3))


def test_an_unset_setting_equals_its_default(tmp_path):
    goals = f"""
    file: {RC}
    goals: [{{set: view/plugins, to: {{gains: sort}}}}]
    defaults: {{view/toolbar: true, "*": false}}
    """
    done = "[view]\nsize=1\nplugins=spell;sort\n"
    task = Task(tmp_path, goals, "[view]\nsize=1\n", done)
    assert task.flaws(f"{done}toolbar=true\nruler=false\n") == ""
    assert "toolbar" in task.flaws(f"{done}toolbar=false\n")
    assert "plugins" in task.flaws(done.replace("spell;", ""))


def test_a_renamed_record_keeps_its_references(tmp_path):
    def book(name, account=1):
        accounts = [{"id": 1, "name": name}, {"id": 2, "name": "Rent"}]
        return json.dumps({"accounts": accounts, "splits": [{"account_id": account}, {"account_id": 2}]})

    goals = """{file: a.json, goals: [{set: account "Food", to: {name: Meals}}]}"""
    assert "split" in Task(tmp_path, goals, book("Food"), book("Meals")).flaws(book("Meals", account=2))


def test_a_bare_run_in_xml_is_no_formatting(tmp_path):
    def page(text):
        return f"<?xml version='1.0'?><doc><p>Title</p><p>{text}</p></doc>"

    task = Task(tmp_path, "{file: a.xml, goals: [{set: p 2, to: New words}]}", page("Old words"), page("New words"))
    assert task.flaws(page("<span>New words</span>")) == ""
    assert task.flaws(page("<b>New</b> words"))


def test_files(tmp_path):
    goals = """
    goals:
      - {move: In/a.txt, into: Out}
      - {move: In/b.txt, name: c.txt}
      - {remove: In/d.txt}
      - {add: file, with: {name: e.txt, lines: [one, two]}}
    """
    kept = {"keep.txt": "k", ".app/rc": "1"}
    done = kept | {"Out/a.txt": "a", "In/c.txt": "b", "e.txt": "one\ntwo\n"}
    task = Task(tmp_path, goals, kept | {"In/a.txt": "a", "In/b.txt": "b", "In/d.txt": "d"}, done)
    assert task.flaws(done | {".app/rc": "2", ".app/new": "", "In/c.lock": ""}) == ""
    assert task.flaws(done | {"In/a.txt": "a"}).startswith("In/a.txt is still where it was")
    assert task.flaws(done | {"In/c.txt": "x"}) == "In/b.txt is not as in the seed"
    assert task.flaws(done | {"keep.txt": "x"}) == "keep.txt is not as in the seed"
    assert task.flaws(done | {"junk.txt": ""}) == "junk.txt is new"
    assert "lines" in task.flaws(done | {"e.txt": "two\none\n"})
    assert ".app/rc is gone" in task.flaws({path: it for path, it in done.items() if path != ".app/rc"})


def test_a_new_folder_with_its_contents(tmp_path):
    seed = {"keep.txt": "k"}
    done = seed | {"Out/a.txt": "a", "Out/more/b.txt": "b"}
    task = Task(tmp_path, "goals: [{add: folder, with: {path: Out, contents: done}}]", seed, done)
    assert task.flaws(done | {"Out/c.txt": "c"}) == "Out/c.txt is not as in the demonstration"


def test_the_records_of_a_new_file_keep_their_order(tmp_path):
    task = Task(tmp_path, "goals: [{add: file, with: {path: a.json}}]", {}, {"a.json": TREES})
    assert "has moved" in task.flaws({"a.json": items(ELM, OAK, ASH)})


@pytest.mark.parametrize(
    ("goal", "message", "hint"),
    [
        ("{sett: item 1, to: 1}", "no verb", "`set`"),
        ("{set: itme 1, to: 1}", "no record or field called `itme`", "`items`"),
        ("{set: item 1, to: {sise: 1}}", "no field `sise`", "`size`"),
        ("{set: 'item[name=Oka]', to: {size: 1}}", "no item has name=Oka", "`Oak`"),
        ("{set: item, to: {size: 1}}", "names 3 records", "count: 3"),
        ("{set: [item 1, item 2], count: 3, to: {size: 1}}", "names 2 records", "count: 2"),
        ("{set: item 1, to: {size: null}}", "a value is missing", "none"),
        ("{set: item 1, to: {size: {near: 1}}}", "needs `within`", ""),
        ("{set: item 1, to: {size: 1}, follows: [item 2]}", "needs a workbook", ""),
        ("{set: final item 1, to: {size: seed}}", "compared with the seed", "final"),
        ("{move: item 1, name: Yew}", "`name` has no meaning", "set"),
        ("{move: a.json, place: last}", "`place` has no meaning", "folder"),
        ("{remove: final item 1}", "no `final` ones", ""),
        ("{remove: item 1, says: Fell it}", "does not say", "quote"),
    ],
)
def test_nothing_is_accepted_and_then_ignored(tmp_path, goal, message, hint):
    with pytest.raises(Mistake, match=message) as raised:
        Task(tmp_path, f"{{file: a.json, goals: [{goal}]}}", TREES, items(OAK | {"size": 1}, ELM, ASH))
    assert hint in raised.value.hint
    assert raised.value.where[:2] == ["goals", 0]


def test_all_of_a_new_file_is_content_but_for_its_stamps(tmp_path):
    def export(size, made):
        return {"a.json": items(OAK | {"size": size}, ELM, made=f"2026-11-03T10:15:{made}")}

    task = Task(tmp_path, "goals: [{add: file, with: {path: a.json}}]", {}, export(1, 17))
    assert task.flaws(export(1, 42)) == ""
    assert "size: wanted 1, found 2" in task.flaws(export(2, 17))


def test_the_indent_of_a_line_counts(tmp_path):
    goals = "{file: a.txt, goals: [{add: line, with: {text: '  Comice'}, place: last}]}"
    assert 'found "Comice"' in Task(tmp_path, goals, LIST, f"{LIST}  Comice\n").flaws(f"{LIST}Comice\n")


def test_a_file_may_have_records_that_are_called_folders(tmp_path):
    def marks(*names):
        return "<marks>" + "".join(f'<folder name="{name}" open="no"/>' for name in names) + "</marks>"

    goals = "{file: a.xml, goals: [{add: folder, with: {name: Work}}]}"
    assert 'found "Wrok"' in Task(tmp_path, goals, marks("Home"), marks("Home", "Work")).flaws(marks("Home", "Wrok"))


def test_what_a_goal_holds_is_guarded_in_a_file_that_may_change(tmp_path):
    goals = f"{{file: {RC}, goals: [{{set: view/wrap, to: 1}}, {{holds: keys, is: seed}}], may_change: [.config/app]}}"
    done = "[view]\nwrap=1\n[keys]\nquit=q\n"
    task = Task(tmp_path, goals, "[keys]\nquit=q\n", done)
    assert task.flaws(f"{done}[state]\nzoom=2\n") == ""
    assert "keys/save" in task.flaws(f"{done}save=s\n")


def test_a_replacement_keeps_the_indent_of_its_line(tmp_path):
    goals = "{file: a.py, goals: [{set: line 2, to: {text: {replace: old, by: new}}}]}"
    task = Task(tmp_path, goals, "if it:\n    print(old, it)\n", "if it:\n    print(new, it)\n")
    assert task.flaws("if it:\nprint(new, it)\n")


def test_an_element_called_entry_is_no_archives_entry(tmp_path):
    def cards(*words):
        return "<deck>" + "".join(f'<entry word="{word}" made="{at}"/>' for word, at in words) + "</deck>"

    goals = "{file: a.xml, goals: [{add: entry, with: {word: Ash}, place: any}]}"
    seed = [("Oak", 1), ("Elm", 2)]
    task = Task(tmp_path, goals, cards(*seed), cards(*seed, ("Ash", 3)))
    assert task.flaws(cards(*seed, ("Ash", 9))) == ""
    assert "has moved" in task.flaws(cards(*reversed(seed), ("Ash", 3)))


@pytest.mark.parametrize(
    ("place", "seed", "done", "wrong"),
    [
        ("last", "bread", "bread bread", "bread bread bread"),
        ("last", "bread tea", "bread tea bread", "bread bread tea"),
        ("first", "bread tea", "bread bread tea", "bread tea bread"),
        ('{after: line "tea"}', "tea bread", "tea bread bread", "bread tea bread"),
    ],
)
@pytest.mark.parametrize("file", ["a.txt", "a.json"])
def test_a_new_record_may_equal_one_of_the_seed(tmp_path, file, place, seed, done, wrong):
    def written(words):
        if file == "a.txt":
            return "".join(f"{word}\n" for word in words.split())
        return json.dumps({"lines": [{"text": word} for word in words.split()]})

    goals = f"{{file: {file}, goals: [{{add: line, with: {{text: bread}}, place: {place}}}]}}"
    assert Task(tmp_path, goals, written(seed), written(done)).flaws(written(wrong))


@pytest.mark.parametrize(
    ("goal", "copy"), [('remove: line "Draft"', "Minutes\n"), ("holds: final line 3, count: 0", "Minutes\nDraft\n")]
)
def test_nothing_is_gone_from_a_copy_that_was_never_made(tmp_path, goal, copy):
    goals = f"goals: [{{add: file, with: {{path: b.txt}}, from: a.txt}}, {{file: b.txt, {goal}}}]"
    seed = {"a.txt": "Minutes\nDraft\n"}
    task = Task(tmp_path, goals, seed, seed | {"b.txt": copy})
    assert [passed for passed, _ in task.verdicts(seed)] == [False, False, True]

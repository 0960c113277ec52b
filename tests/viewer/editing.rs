//! Edits change what they are about, and no other byte.

use emberwake_viewer::{Document, Edit, Place};

/// `a.0.b` is item 0 of `a`, and its `b`.
fn at(path: &str) -> Place {
    path.split('.')
        .fold(Place::default(), |place, step| match step.parse() {
            Ok(index) => place.index(index),
            Err(_) => place.key(step),
        })
}

fn document(text: &str) -> Document {
    let mut document = Document::built_in(&emberwake_assets::EFFECTS[0]);
    document.set_text(text.into());
    document.end_gesture();
    document
}

#[track_caller]
fn check(before: &str, edit: Edit, after: &str) {
    let mut document = document(before);
    document.edit(&[edit]).unwrap();
    assert_eq!(document.text(), after);
}

fn set(path: &str, value: &str) -> Edit {
    Edit::Set(at(path), value.into())
}

fn insert(path: &str, index: usize, value: &str) -> Edit {
    Edit::Insert(at(path), index, value.into())
}

#[test]
fn a_value_is_replaced_in_place() {
    check(
        "# é\na   =  [1.0, 2.50] # b\n",
        set("a.0", "3"),
        "# é\na   =  [3, 2.50] # b\n",
    );
    check(
        "[[E]]\nx = 1\n[[E]]\nX = 2",
        set("e.1.x", "3"),
        "[[E]]\nx = 1\n[[E]]\nX = 3",
    );
    check(
        "[p]\nA = 1\na = 2\n",
        set("p.a", "3"),
        "[p]\nA = 1\na = 3\n",
    );
    check("a = { b = 1 }", set("a.0.b", "2"), "a = { b = 2 }");
}

#[test]
fn a_key_is_added_to_every_form_of_table() {
    check("a = { b = 1 }", set("a.c", "2"), "a = { b = 1, c = 2 }");
    check("a = {}", set("a.c", "2"), "a = { c = 2 }");
    check("[a] # x\n[b]\n", set("a.c", "2"), "[a] # x\nc = 2\n[b]\n");
    check(
        "[[a]]\nb = [\n1] # x\n\n[[a.o]]\nd = 1\n",
        set("a.0.c", "2"),
        "[[a]]\nb = [\n1] # x\nc = 2\n\n[[a.o]]\nd = 1\n",
    );
    check(
        "[a]\nLoop.count = 1\n",
        set("a.loop.duration", "2"),
        "[a]\nLoop.count = 1\nLoop.duration = 2\n",
    );
    check(
        "[a]\n[a.b.c]\nd = 1\n",
        set("a.b.e", "2"),
        "[a]\nb.e = 2\n[a.b.c]\nd = 1\n",
    );
    check(
        "[a]\nb = 1\n",
        set("preview.time", "2"),
        "[a]\nb = 1\n\n[preview]\ntime = 2\n",
    );
}

#[test]
fn a_key_is_removed_with_its_comma_or_its_line() {
    check(
        "a = { b = 1, c = 2 }",
        Edit::Remove(at("a.c")),
        "a = { b = 1 }",
    );
    check(
        "a = { b = 1, c = 2 }",
        Edit::Remove(at("a.b")),
        "a = { c = 2 }",
    );
    check(
        "[a]\n# above\nl.b = 1 # beside\nc = 2\n",
        Edit::Remove(at("a.l.b")),
        "[a]\n# above\nc = 2\n",
    );
}

const LINES: &str = "a = [\n  # one\n  1, # first\n  2,\n  3 # third\n]\n";

#[test]
fn items_of_a_list_on_several_lines_keep_their_comments() {
    check(
        LINES,
        Edit::Swap(at("a"), 0),
        "a = [\n  2,\n  # one\n  1, # first\n  3 # third\n]\n",
    );
    check(
        LINES,
        Edit::Swap(at("a"), 1),
        "a = [\n  # one\n  1, # first\n  3, # third\n  2\n]\n",
    );
    check(
        LINES,
        Edit::Remove(at("a.1")),
        "a = [\n  # one\n  1, # first\n  3 # third\n]\n",
    );
    check(
        LINES,
        insert("a", 3, "4"),
        "a = [\n  # one\n  1, # first\n  2,\n  3, # third\n  4,\n]\n",
    );
    check(
        LINES,
        insert("a", 1, "4"),
        "a = [\n  # one\n  1, # first\n  4,\n  2,\n  3, # third\n]\n",
    );
}

#[test]
fn a_list_on_one_line_stays_on_it() {
    check("a = [1, 2] # x", insert("a", 0, "0"), "a = [0, 1, 2] # x");
    check("a = [1, 2] # x", Edit::Remove(at("a.1")), "a = [1] # x");
    check("a = [1]", Edit::Remove(at("a.0")), "a = []");
    check("a = []", insert("a", 0, "1"), "a = [1]");
    check(
        "[e]\nb = 1\n",
        insert("e.a", 0, "1"),
        "[e]\nb = 1\na = [1]\n",
    );
}

#[test]
fn a_lone_value_is_a_list_of_one() {
    check("a = \"x\"\n", insert("a", 1, "2"), "a = [\"x\", 2]\n");
    check("a = \"x\"\nb = 1\n", Edit::Remove(at("a.0")), "b = 1\n");
    check(
        "[e.a]\nb = 1\n",
        insert("e.a", 1, "{ b = 2 }"),
        "[[e.a]]\nb = 1\n\n[[e.a]]\nb = 2\n",
    );
}

#[test]
fn blocks_under_headers_are_moved_added_and_removed_whole() {
    let tables = "# one\n[[e.a]]\nb = 1 # x\nc = 1\n\n[[e.a]]\nb = 2 # y\n\n[f]\n";
    check(
        tables,
        Edit::Swap(at("e.a"), 0),
        "[[e.a]]\nb = 2 # y\n\n# one\n[[e.a]]\nb = 1 # x\nc = 1\n\n[f]\n",
    );
    check(
        tables,
        Edit::Remove(at("e.a.1")),
        "# one\n[[e.a]]\nb = 1 # x\nc = 1\n\n[f]\n",
    );
    check(
        tables,
        insert("e.a", 2, "{ b = 3, c = [1] }"),
        &tables.replace("[f]", "[[e.a]]\nb = 3\nc = [1]\n\n[f]"),
    );
}

#[test]
fn edits_that_cannot_all_be_made_change_nothing() {
    let mut document = document("[[a]]\nb = 1\n");
    for bad in [
        insert("a", 1, "\"size = 1\""),
        set("a.0.b", "]"),
        Edit::Swap(at("a"), 0),
        Edit::Remove(at("z.y")),
    ] {
        assert!(document.edit(&[set("a.0.b", "2"), bad]).is_err());
        assert_eq!(document.text(), "[[a]]\nb = 1\n");
    }
}

#[test]
fn a_gesture_is_one_step_of_the_history() {
    let mut document = document("a = 0");
    document.edit(&[set("a", "1")]).unwrap();
    document.edit(&[set("a", "2")]).unwrap();
    document.end_gesture();
    document.edit(&[set("a", "3")]).unwrap();
    document.undo();
    assert_eq!(document.text(), "a = 2");
    document.undo();
    assert_eq!(document.text(), "a = 0");
    document.redo();
    assert_eq!(
        (document.text(), document.history()),
        ("a = 2", [true, true])
    );
    document.edit(&[set("a", "4")]).unwrap();
    assert_eq!(document.history(), [true, false]);
}

//! A document and its file.

use std::fs;
use std::path::PathBuf;

use emberwake_viewer::{Document, Edit, Place};

fn open(text: &str) -> (tempfile::TempDir, PathBuf, Document) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("é dots.fx.toml");
    fs::write(&path, text).unwrap();
    let document = Document::open(&path).unwrap();
    (folder, path, document)
}

fn change(document: &mut Document) {
    document
        .edit(&[Edit::Set(Place::default().key("b"), "2".into())])
        .unwrap();
}

#[test]
fn saving_keeps_line_ends_and_the_byte_order_mark() {
    let (_folder, path, mut document) = open("\u{feff}# x\r\na = 1 # y\r\n");
    change(&mut document);
    assert!(document.is_unsaved());
    document.save().unwrap();
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        "\u{feff}# x\r\na = 1 # y\r\nb = 2\r\n"
    );
    document.poll();
    assert!(!document.is_unsaved() && !document.is_in_conflict());
}

#[cfg(unix)]
#[test]
fn saving_replaces_the_file_behind_a_link_whole_and_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, path, _) = open("a = 1\n");
    let link = folder.path().join("link.fx.toml");
    let old = folder.path().join("old");
    std::os::unix::fs::symlink(&path, &link).unwrap();
    fs::hard_link(&path, &old).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let mut document = Document::open(&link).unwrap();
    change(&mut document);
    document.save().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "a = 1\nb = 2\n");
    assert_eq!(
        fs::read_to_string(&old).unwrap(),
        "a = 1\n",
        "the old file is never written into"
    );
    assert!(link.is_symlink());
    assert_eq!(
        fs::metadata(&path).unwrap().permissions().mode() & 0o777,
        0o640
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_failed_save_leaves_the_edits_unsaved() {
    let (folder, path, mut document) = open("a = 1\n");
    change(&mut document);
    let error = document
        .save_as(&folder.path().join("missing/x.fx.toml"))
        .unwrap_err();
    assert!(error.to_string().contains("x.fx.toml"));
    assert!(document.is_unsaved());
    assert_eq!(document.path(), path);
}

#[test]
fn every_way_of_saving_is_noticed() {
    let (folder, path, mut document) = open("a = 1\n");
    fs::write(&path, "a = 22\n").unwrap();
    document.poll();
    assert_eq!(document.text(), "a = 22\n");

    fs::write(folder.path().join("new"), "a = 333\n").unwrap();
    fs::rename(folder.path().join("new"), &path).unwrap();
    document.poll();
    assert_eq!(document.text(), "a = 333\n");

    fs::remove_file(&path).unwrap();
    document.poll();
    assert!(document.trouble().is_some() && document.is_unsaved());
    fs::write(&path, "a = 4444\n").unwrap();
    document.poll();
    assert_eq!(
        (document.text(), document.is_unsaved()),
        ("a = 4444\n", false)
    );
}

#[test]
fn a_used_file_is_watched_even_while_it_is_missing() {
    let (folder, _, mut document) = open(&format!("use = \"own.wgsl\"\n{}", super::desk::DOTS));
    assert!(document.effect().is_err());
    let revision = document.revision();
    document.poll();
    assert_eq!(document.revision(), revision);
    fs::write(folder.path().join("own.wgsl"), "const A = 1;").unwrap();
    document.poll();
    assert!(document.revision() > revision && document.effect().is_ok());
}

#[test]
fn saving_never_overwrites_a_change_that_was_not_seen() {
    let (_folder, path, mut document) = open("a = 1\n");
    change(&mut document);
    fs::write(&path, "a = 9\n").unwrap();
    assert!(document.save().is_err());
    assert_eq!(
        (document.text(), &*fs::read_to_string(&path).unwrap()),
        ("a = 1\nb = 2\n", "a = 9\n")
    );
    document.resolve(true);
    document.save().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "a = 1\nb = 2\n");
}

#[test]
fn a_saved_copy_of_any_built_in_effect_has_all_that_it_uses() {
    for effect in emberwake_assets::EFFECTS {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.fx.toml");
        Document::built_in(effect).save_as(&path).unwrap();
        emberwake_compiler::check(&path, std::sync::Arc::new(emberwake_effect::Disk)).unwrap();
    }
}

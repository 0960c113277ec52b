//! The effects in the manual are right.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use emberwake_compiler::check;
use emberwake_effect::{Disk, Files};

/// The code blocks of a page: the line of each, its fence's words, and its text.
fn code_blocks(page: &str) -> Vec<(usize, &str, String)> {
    let mut lines = page.lines().zip(1..);
    let mut blocks = Vec::new();
    while let Some((fence, number)) = lines.find(|(line, _)| line.starts_with("```")) {
        let text = lines
            .by_ref()
            .take_while(|(line, _)| *line != "```")
            .map(|(line, _)| format!("{line}\n"))
            .collect();
        blocks.push((number, &fence[3..], text));
    }
    blocks
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The path and the text of each page of the manual.
fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = std::fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([root().join("README.md")])
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    let with_rust: Vec<PathBuf> = pages()
        .filter(|(_, text)| text.contains("```rust"))
        .map(|(path, _)| path)
        .collect();
    assert!(with_rust.len() > 2);
    for page in with_rust {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(
            include_str!("../../crates/facade/lib.rs").contains(&format!("/{name}\")")),
            "{name}"
        );
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(['`', ',', '\'', ':'], "")
    };
    for (page, text) in pages() {
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let has_heading = || {
                std::fs::read_to_string(&path)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(
                path.exists() && (heading.is_empty() || has_heading()),
                "{}: {link}",
                page.display()
            );
        }
    }
}

#[test]
fn every_effect_in_the_docs_passes_check_without_a_warning() {
    let mut checked = 0;
    for (page, text) in pages() {
        let blocks = code_blocks(&text);
        // A block whose first line is a comment with a file's name is that file, for the other
        // blocks of its page.
        let named = |(_, _, text): &(usize, &str, String)| {
            Some((
                PathBuf::from(text.lines().next()?.trim_start_matches(['/', '#', ' '])),
                text.clone(),
            ))
        };
        let beside: Vec<(PathBuf, String)> = blocks.iter().filter_map(named).collect();
        for (line, fence, text) in blocks {
            let effect = match fence {
                "toml" => text,
                "toml,fragment" => format!("[[emitter]]\nname = 'example'\ncapacity = 100\n{text}"),
                _ => continue,
            };
            let (beside, docs) = (beside.clone(), root().join("docs"));
            let files = move |path: &Path| match beside.iter().find(|(name, _)| name == path) {
                _ if path == Path::new("example") => Ok(effect.clone().into_bytes()),
                Some((_, text)) => Ok(text.clone().into_bytes()),
                None => Disk.read(&docs.join(path)),
            };
            let report = check(Path::new("example"), Arc::new(files))
                .map_or_else(|errors| errors, |compiled| compiled.warnings);
            assert!(report.is_empty(), "{}:{line}\n{report}", page.display());
            checked += 1;
        }
    }
    assert!(checked > 10);
}

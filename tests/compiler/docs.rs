//! The effects in the manual are right.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use emberwake_compiler::{block_reference, check};
use emberwake_effect::{Disk, Files, manual};

struct CodeBlock<'a> {
    line: usize,
    /// The words after its opening fence.
    language: &'a str,
    text: String,
}

fn code_blocks(page: &str) -> Vec<CodeBlock<'_>> {
    let mut lines = page.lines().zip(1..);
    let mut blocks = Vec::new();
    while let Some((fence, line)) = lines.find(|(line, _)| line.starts_with("```")) {
        let inside = lines.by_ref().take_while(|(line, _)| *line != "```");
        blocks.push(CodeBlock {
            line,
            language: &fence[3..],
            text: inside.map(|(line, _)| format!("{line}\n")).collect(),
        });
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

/// A page holds a generated part between `<!-- generated: NAME -->` and `<!-- end -->`.
#[test]
fn the_generated_parts_are_all_shown_and_current() {
    let mut parts = manual::tables();
    parts.push(("blocks", block_reference()));
    let mut stale = Vec::new();
    for (name, part) in parts {
        let marker = format!("<!-- generated: {name} -->");
        let (path, text) = pages()
            .find(|(_, text)| text.contains(&marker))
            .unwrap_or_else(|| panic!("no page has {marker}"));
        let text = text.replace("\r\n", "\n");
        let (before, rest) = text.split_once(&marker).unwrap();
        let after = &rest[rest.find("<!-- end -->").unwrap()..];
        let current = format!("{before}{marker}\n\n{part}\n{after}");
        if text != current {
            stale.push(name);
            if std::env::var_os("EMBERWAKE_UPDATE_DOCS").is_some() {
                std::fs::write(path, current).unwrap();
            }
        }
    }
    assert!(
        stale.is_empty(),
        "{stale:?} were stale; with EMBERWAKE_UPDATE_DOCS=1 this test renews them"
    );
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
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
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
    const EMITTER: &str = "[[emitter]]\nname = 'example'\ncapacity = 100\n";
    let mut checked = 0;
    for (page, text) in pages() {
        let blocks = code_blocks(&text);
        // A block whose first line is a comment with a file's name is that file, for the other
        // blocks of its page.
        let named = |block: &CodeBlock<'_>| {
            let name = block
                .text
                .lines()
                .next()?
                .trim_start_matches(['/', '#', ' ']);
            Some((PathBuf::from(name), block.text.clone()))
        };
        let beside: Vec<(PathBuf, String)> = blocks.iter().filter_map(named).collect();
        for CodeBlock {
            line,
            language,
            text,
        } in blocks
        {
            let effect = match language {
                "toml" => text,
                "toml,fragment" if text.contains("init =") => format!("{EMITTER}{text}"),
                "toml,fragment" => format!("{EMITTER}init = 'lifetime = 0.1'\n{text}"),
                _ => continue,
            };
            let beside = beside.clone();
            let files = move |path: &Path| match beside.iter().find(|(name, _)| name == path) {
                _ if path == Path::new("example") => Ok(effect.clone().into_bytes()),
                Some((_, text)) => Ok(text.clone().into_bytes()),
                None => Disk.read(&root().join("docs").join(path)),
            };
            let report = check(Path::new("example"), Arc::new(files))
                .map_or_else(|errors| errors, |compiled| compiled.warnings);
            assert!(report.is_empty(), "{}:{line}\n{report}", page.display());
            checked += 1;
        }
    }
    assert!(checked > 10);
}

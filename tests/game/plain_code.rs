//! Searches the source for habits that make code hard to read, and that Clippy has no lint for.
//! docs/contributing.md says what to write instead.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

/// The types that have one definition for the desktop and another for the browser.
const PLATFORM_TWINS: [&str; 2] = ["Sound", "Speaker"];

/// Returns the path and the text of each Rust file under a folder of the project.
fn rust_files(folder: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            files.push((path, text));
        }
    }
    files
}

/// Returns each statement in the project for which `has_habit` finds a bad coding habit, with the path of its file.
fn statements_with(has_habit: fn(&str) -> bool) -> Vec<String> {
    let mut found = Vec::new();
    for folder in ["src", "tests", "benches", "examples"] {
        for (path, text) in rust_files(folder) {
            // Skip this test file. It searches for bad code patterns, so it has to contain them as text.
            if path.ends_with("plain_code.rs") {
                continue;
            }
            for statement in text.split(';') {
                if has_habit(statement) {
                    found.push(format!("{}: {statement}", path.display()));
                }
            }
        }
    }
    found
}

/// Finds the `)` that matches the first `(` in `text`, and returns the text after it.
fn after_brackets(text: &str) -> Option<&str> {
    let mut depth = 0;
    for (index, bracket) in text.match_indices(['(', ')']) {
        if bracket == "(" {
            depth += 1;
        } else {
            depth -= 1;
        }
        if depth == 0 {
            return Some(&text[index + 1..]);
        }
    }
    None
}

/// Returns whether a statement builds a tuple only to take it apart again.
fn is_paired_let(statement: &str) -> bool {
    let Some((_, binding)) = statement.rsplit_once("let ") else {
        return false;
    };
    let Some((pattern, value)) = binding.split_once('=') else {
        return false;
    };
    let value = value.trim();
    pattern.starts_with('(') && value.starts_with('(') && after_brackets(value) == Some("")
}

/// Returns whether a statement hides a plain `if` behind a filter that ignores its value, or behind a `match` on `()`.
fn is_disguised_if(statement: &str) -> bool {
    statement.contains(".filter(|_|") || statement.contains("match () {")
}

/// Returns the name of the struct, enum or trait that a line defines.
fn defined_type(line: &str) -> Option<&str> {
    let mut words = line
        .split_whitespace()
        .skip_while(|word| word.starts_with("pub"));
    if !matches!(words.next()?, "struct" | "enum" | "trait") {
        return None;
    }
    let name = words.next()?.split(['<', '(', ';', ':']).next()?;
    // A name such as `$name` is a macro's parameter.
    (!name.starts_with('$')).then_some(name)
}

#[test]
fn each_value_has_its_own_let() {
    assert!(is_paired_let("let (left, top) = (x(1), y)"));
    assert!(!is_paired_let("let (left, top) = (x + 1).split(2)"));
    assert_eq!(statements_with(is_paired_let), [""; 0]);
}

#[test]
fn a_condition_is_written_with_if() {
    assert!(is_disguised_if("piece.filter(|_| is_shown)"));
    assert_eq!(statements_with(is_disguised_if), [""; 0]);
}

#[test]
fn a_type_name_has_one_meaning() {
    assert_eq!(defined_type("pub(super) struct Row<T>(T);"), Some("Row"));
    let mut files_by_name = BTreeMap::<String, Vec<PathBuf>>::new();
    for (path, text) in rust_files("src") {
        for name in text.lines().filter_map(defined_type) {
            let files = files_by_name.entry(name.to_owned()).or_default();
            // Count each file only once. If one file defines a type twice, the two definitions are alternatives under
            // different `cfg` conditions.
            if !files.contains(&path) {
                files.push(path.clone());
            }
        }
    }
    files_by_name.retain(|name, files| files.len() > 1 && !PLATFORM_TWINS.contains(&name.as_str()));
    assert_eq!(files_by_name, BTreeMap::new());
}

#[test]
fn each_file_starts_by_saying_what_it_is_for() {
    let mut files = rust_files("src");
    files.retain(|(_, text)| !text.starts_with("//!"));
    let paths: Vec<_> = files.iter().map(|(path, _)| path.display()).collect();
    assert!(paths.is_empty(), "{paths:?}");
}

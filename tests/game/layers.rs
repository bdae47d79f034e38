//! Checks that modules import each other in one direction only. docs/architecture.md gives the order of the top-level
//! modules, and `src/online/mod.rs` gives the order of the files in that folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// The top-level modules, separated by spaces. A module may import only the modules before it.
const ORDER: &str = "rules text synth sim movegen solver book bot bot_bridge page replay protocol api awake notices storage settings records players server game input hud menus coach online learn backup screens launch app view terminal platform cli";
const WITHOUT_BEVY: [&str; 7] = ["rules", "text", "synth", "movegen", "solver", "book", "bot"];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Returns every file in a folder and its subfolders, or `path` itself if it is a file.
fn files_under(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let entries = fs::read_dir(path).unwrap();
    entries
        .flat_map(|entry| files_under(&entry.unwrap().path()))
        .collect()
}

/// Returns the code of a file, or of all the files in a folder, without its comments.
fn code_under(path: &Path) -> String {
    let mut code = String::new();
    for file in files_under(path) {
        for line in fs::read_to_string(file).unwrap().lines() {
            code += line.split("//").next().unwrap();
            code += "\n";
        }
    }
    code
}

/// Returns the paths that follow `prefix` in `code`. A group such as `a::{b, c}` becomes the two
/// paths `a::b` and `a::c`.
fn paths_after(prefix: &str, code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for (start, _) in code.match_indices(prefix) {
        // The second `super::` of `super::super::` is not the start of a path.
        if !code[..start].ends_with("::") {
            read_paths("", &code[start + prefix.len()..], &mut paths);
        }
    }
    paths
}

/// Reads one import path, or one group such as `a::{b, c}`, from the start of `text`. Each path is prefixed with
/// `parent` and added to `paths`. Returns the rest of `text`.
fn read_paths<'a>(parent: &str, text: &'a str, paths: &mut Vec<String>) -> &'a str {
    let is_in_path = |character: char| character.is_alphanumeric() || "_:*".contains(character);
    let after_path = text.trim_start_matches(is_in_path);
    let path = parent.to_owned() + text.strip_suffix(after_path).unwrap();
    let Some(mut group) = after_path.strip_prefix('{') else {
        paths.push(path);
        return after_path;
    };
    loop {
        group = group.trim_start_matches([',', ' ', '\n']);
        if let Some(after_group) = group.strip_prefix('}') {
            return after_group;
        }
        let after_item = read_paths(&path, group, paths);
        // Skip any `as Name` that follows the item.
        group = after_item.trim_start_matches(|character| !matches!(character, ',' | '}'));
        assert!(!group.is_empty(), "the group after {path} is not closed");
    }
}

#[test]
fn grouped_imports_are_read_as_separate_paths() {
    assert_eq!(
        paths_after("crate::", "use crate::{a::{x, y as z}, b,}; crate::c::d()"),
        ["a::x", "a::y", "b", "c::d"]
    );
    assert_eq!(paths_after("super::", "super::super::a"), ["super::a"]);
}

#[test]
fn a_module_imports_only_the_modules_before_it() {
    let order: Vec<&str> = ORDER.split(' ').collect();
    for entry in fs::read_dir(source_folder()).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if matches!(name, "lib" | "main" | "internals") {
            continue;
        }
        let position = order.iter().position(|&known| known == name).expect(name);
        let later_modules = &order[position + 1..];
        let must_avoid_bevy = WITHOUT_BEVY.contains(&name);
        let code = code_under(&path);
        if must_avoid_bevy {
            assert!(!code.contains("bevy::"), "{name} uses Bevy");
        }
        for import in paths_after("crate::", &code) {
            let module = import.split("::").next().unwrap();
            assert!(
                !later_modules.contains(&module),
                "{name} imports {import} from a later module"
            );
            if must_avoid_bevy {
                assert_ne!(module, "sim", "{name} uses Bevy through sim");
            }
        }
    }
}

/// Returns the files that the documentation of `src/online/mod.rs` lists, such as `pages/hub.rs`.
fn listed_online_files() -> Vec<String> {
    let text = fs::read_to_string(source_folder().join("online/mod.rs")).unwrap();
    let items = text.lines().filter_map(|line| line.strip_prefix("//! - `"));
    items
        .map(|item| item.split('`').next().unwrap().to_owned())
        .collect()
}

/// Converts the name of a file in `src/online/`, such as `pages/hub.rs`, to `online::pages::hub`.
fn online_module(file: &str) -> String {
    let module = file.trim_end_matches(".rs").replace('/', "::");
    format!("online::{module}")
}

/// Returns the paths that a file of `src/online/` imports, each starting from the crate's root.
fn imports_of_online_file(file: &str) -> Vec<String> {
    let code = code_under(&source_folder().join("online").join(file));
    // Two things would be mistaken for imports of other files, so they are removed first. One is the unit tests, where
    // `super` means this same file. The other is `pub(in …)`.
    let code = code.split("mod tests").next().unwrap();
    let code = code.replace("pub(in crate::online)", "pub");
    let mut imports = paths_after("crate::", &code);
    let module = online_module(file);
    for relative_path in paths_after("super::", &code) {
        let mut segments: Vec<&str> = module.split("::").collect();
        segments.pop();
        for segment in relative_path.split("::") {
            if segment == "super" {
                segments.pop();
            } else {
                segments.push(segment);
            }
        }
        imports.push(segments.join("::"));
    }
    imports
}

#[test]
fn the_online_module_lists_all_its_files_with_the_pages_last() {
    let folder = source_folder().join("online");
    let listed = listed_online_files();
    assert!(listed.is_sorted_by_key(|file| file.starts_with("pages/")));

    let mut listed: Vec<PathBuf> = listed.iter().map(|file| folder.join(file)).collect();
    let mut on_disk = files_under(&folder);
    on_disk.retain(|file| !file.ends_with("mod.rs"));
    listed.sort();
    on_disk.sort();
    assert_eq!(listed, on_disk);
}

/// Each import must name the file that defines the item. An import through a re-export in a `mod.rs` names no such
/// file, so it fails this test too.
#[test]
fn an_online_file_imports_only_the_files_listed_before_it() {
    let mut earlier_modules: Vec<String> = Vec::new();
    for file in listed_online_files() {
        for import in imports_of_online_file(&file) {
            let is_in = |module: &str| format!("{import}::").starts_with(&format!("{module}::"));
            assert!(
                !is_in("online") || earlier_modules.iter().any(|module| is_in(module)),
                "{file} imports {import}, which is not a path into a file listed before it"
            );
        }
        earlier_modules.push(online_module(&file));
    }
}

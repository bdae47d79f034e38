//! Imports between the top-level modules point one way, as docs/architecture.md lists them.

use std::{fs, path::Path};

/// A module may use those before it.
const ORDER: &str = "rules text synth sim movegen solver book bot bot_bridge page replay protocol api awake notices storage settings records players server game input hud menus coach online learn backup screens launch app view terminal platform cli";
const WITHOUT_BEVY: [&str; 7] = ["rules", "text", "synth", "movegen", "solver", "book", "bot"];

/// All the code under a path, without its comments and strings.
fn code(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(folder) => folder.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) => {
            let text = fs::read_to_string(path).unwrap();
            text.lines()
                .map(|line| line.split("//").next().unwrap().to_owned() + "\n")
                .collect()
        }
    }
}

/// The first name of each path that follows `crate::`.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let mut depth = 0;
        for (at, _) in rest
            .match_indices(['{', '}', ','])
            .take_while(|_| rest.starts_with('{'))
        {
            depth +=
                i32::from(rest[at..].starts_with('{')) - i32::from(rest[at..].starts_with('}'));
            match depth {
                0 => break,
                1 => names.push(rest[at + 1..].trim_start()),
                _ => {}
            }
        }
        names.push(rest);
    }
    let first_word = |rest| {
        str::split(rest, |letter: char| {
            !letter.is_alphanumeric() && letter != '_'
        })
        .next()
    };
    names.into_iter().filter_map(first_word).collect()
}

#[test]
fn a_module_uses_only_those_before_it() {
    assert_eq!(
        imports("use crate::{a::{x, y}, b}; crate::c::d()"),
        ["a", "", "b", "", "c"]
    );
    let order: Vec<_> = ORDER.split(' ').collect();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if matches!(name, "lib" | "main") {
            continue;
        }
        let (place, code) = (
            order.iter().position(|&known| known == name).expect(name),
            code(&path),
        );
        let later: Vec<_> = imports(&code)
            .into_iter()
            .filter(|used| order[place + 1..].contains(used))
            .collect();
        assert_eq!(later, [""; 0], "{name} uses a later module");
        if WITHOUT_BEVY.contains(&name) {
            assert!(!code.contains("bevy::"), "{name} uses Bevy");
            let uses_sim = imports(&code).contains(&"sim");
            assert!(!uses_sim, "{name} uses Bevy through sim");
        }
    }
}

//! Help, names, and the commands that only list.

use crate::run::{Run, castout, objects};

/// After a change, `UPDATE_EXPECT=1 cargo test --test cli usage` rewrites `help.txt`.
#[test]
fn every_help_describes_its_command_and_ends_with_an_example() {
    let overview = castout("--help").run().answer();
    let listed = overview.lines().skip_while(|line| *line != "Commands:");
    let commands = listed
        .skip(1)
        .map_while(|line| line.trim().split_once(' '))
        .filter(|(name, _)| *name != "help");
    let mut pages = overview.clone();
    for (name, description) in commands {
        let help = castout(&format!("{name} --help")).run().answer();
        assert_eq!(help.lines().next(), Some(description.trim()));
        let (_, example) = help.rsplit_once("\nExample").expect(name);
        assert!(example.contains(&format!("castout {name}")), "{help}");
        pages += &format!("\n==== castout {name} --help\n\n{help}");
    }
    expect_test::expect_file!["help.txt"].assert_eq(&pages.replace("castout.exe", "castout"));
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    for (typed, meant) in [
        ("supreme", "suprema"),
        ("cosulet", "cosulete"),
        ("cealaltacusumacifrlor", "cealalta"),
    ] {
        castout(&format!("solve {typed}"))
            .run()
            .assert_refused(&format!("a similar value exists: '{meant}'"));
    }
    castout("sovle").run().assert_refused("'solve'");
}

#[test]
fn tasks_are_listed() {
    let table = castout("tasks").run().answer();
    let tasks = objects(&castout("tasks --json").run().answer());
    let names: Vec<_> = tasks
        .iter()
        .map(|task| task["name"].as_str().unwrap())
        .collect();
    assert_eq!(
        names,
        [
            "cealaltacusumacifrelor",
            "supremacusumacifrelor",
            "cosulete"
        ]
    );
    assert!(
        table
            .lines()
            .zip(names)
            .all(|(line, name)| line.contains(name))
    );
    assert_eq!(table.lines().count(), 3);
    assert_eq!(tasks[2]["input_file"], "cosulete.in");
}

#[test]
fn a_back_end_is_forced_by_flag_or_variable() {
    let in_use = |flag: &str, variable: &str| {
        let listed = castout(&format!("backends --json {flag}"))
            .env("CASTOUT_BACKEND", variable)
            .run()
            .answer();
        objects(&listed)
            .into_iter()
            .find(|backend| backend["in_use"] == true)
            .unwrap()["name"]
            .clone()
    };
    assert_eq!(in_use("--backend portable", ""), "portable");
    assert_eq!(in_use("", "portable"), "portable");
    assert_eq!(
        in_use("--backend auto", "portable"),
        castout_core::Backend::best().name()
    );
    for backend in castout_core::Backend::ALL
        .iter()
        .filter(|backend| !backend.is_available())
    {
        castout(&format!("tasks --backend {backend}"))
            .run()
            .assert_refused("cannot run");
    }
    castout("tasks --backend mmx")
        .run()
        .assert_refused("portable");
}

//! The scripts that complete a command line.

use crate::run::{answer, refused};

#[test]
fn every_shell_is_told_of_each_commands_own_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = answer(&format!("completions {shell}"));
        assert!(script.contains("answer-mod"), "{shell}");
    }
    refused("completions csh", "bash");
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_tasks_and_flags() {
    use crate::run::{EXECUTABLE, Run};

    const PRESS_TAB: &str = r#"
        eval "$("$0" completions bash)"
        COMP_WORDS=(castout "$@") COMP_CWORD=$#
        _castout castout "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
        printf %s "${COMPREPLY[*]}""#;
    for (typed, offered) in [
        ("sol", "solve"),
        ("solve c", "cealalta cosulete"),
        ("grade su", "suprema"),
        ("count --answer", "--answer-mod"),
        ("reach --max-", "--max-memory --max-time"),
        ("completions z", "zsh"),
    ] {
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", PRESS_TAB, EXECUTABLE])
            .args(typed.split(' '));
        assert_eq!(bash.run().answer(), offered, "{typed}");
    }
}

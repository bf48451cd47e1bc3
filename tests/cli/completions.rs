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
mod shells {
    use std::fs;
    use std::process::Command;

    use crate::run::{EXECUTABLE, Run};

    /// What is typed in a folder that holds `code.cpp` alone, and what Tab offers.
    const OFFERS: [(&str, &str); 12] = [
        ("sol", "solve"),
        ("solve ce", "cealalta"),
        ("grade su", "suprema"),
        ("grade cod", "code.cpp"),
        ("--threads 2 grade --seed 3 --json su", "suprema"),
        ("grade suprema c", "code.cpp"),
        ("grade suprema a.cpp c", "code.cpp"),
        ("solve -o c", "code.cpp"),
        ("export suprema --format k", "kilonova"),
        ("count --answer", "--answer-mod"),
        ("reach --max-", "--max-memory --max-time"),
        ("completions z", "zsh"),
    ];

    /// `script` gets castout's path and a typed line, and prints an offer a line.
    fn assert_offers(shell: &str, script: &str) {
        if crate::tools::lacks(shell) {
            return;
        }
        let (folder, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        fs::write(folder.path().join("code.cpp"), "").unwrap();
        for (typed, expected) in OFFERS {
            let mut command = Command::new(shell);
            command
                .args(["-c", script])
                .envs([("CASTOUT", EXECUTABLE), ("TYPED", typed)])
                .env("HOME", home.path())
                .current_dir(&folder);
            let printed = command.run().answer();
            let mut offers: Vec<_> = printed.split_whitespace().collect();
            offers.sort_unstable();
            offers.dedup();
            assert_eq!(offers.join(" "), expected, "{shell}: {typed}");
        }
    }

    #[test]
    fn bash_offers_a_task_and_then_files() {
        let script = r#"
            eval "$("$CASTOUT" completions bash)"
            COMP_WORDS=(castout $TYPED)
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _castout castout "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
            echo ${COMPREPLY[*]:-$(compgen -f -- "${COMP_WORDS[COMP_CWORD]}")}"#;
        assert_offers("bash", script);
    }

    #[test]
    fn fish_offers_a_task_and_then_files() {
        let script = r#"
            function castout; end
            $CASTOUT completions fish | source
            complete -C "castout $TYPED" | cut -f1"#;
        assert_offers("fish", script);
    }

    /// zsh completes only in a terminal, so a second zsh is typed at, and logs what it would offer.
    #[test]
    fn zsh_offers_a_task_and_then_files() {
        let script = r#"
            cat > ~/.zshrc <<'END'
                autoload -U compinit && compinit -u -D
                eval "$($CASTOUT completions zsh)"
                compadd() {
                    if (( ${@[(I)-[OAD]]} == 0 )); then
                        local -a offers
                        builtin compadd -O offers "$@"
                        print -l -- $offers >> ~/offers
                    fi
                    builtin compadd "$@"
                }
                comppostfuncs=(finish)
                finish() { kill -KILL $$ }
END
            : > ~/offers
            zmodload zsh/zpty
            zpty typist zsh -d -i
            zpty -w -n typist "castout $TYPED"$'\t'
            zpty -r typist > /dev/null
            cat ~/offers"#;
        assert_offers("zsh", script);
    }
}

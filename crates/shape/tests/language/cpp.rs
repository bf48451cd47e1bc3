//! The validator in C++, as a judge runs it.

use castout_shape::internal::{TaskFile, cpp_validator};

use crate::compiled::{Compiled, run};

/// Its names and tags are words of C++, or would break a string or a comment.
const TASK: &str = r#"
int coș
main[1..int]
int-1 lines: u v
2 lines: '"\' line | "??/" | "*/%s" EOF
where
1 <= int <= 5; -2^63 <= coș <= 2^64 - 1
main is a permutation
(u, v) is a tree on 1..int
line in [a-c"\\]; |line| <= 3
EOF is prime; EOF <= 2^64 - 1
subtask 10: sum main <= 3
subtask 20: exists main[i] > main[i+1]; coș in {0, 2^64 - 1}
"#;
const VALID: &str =
    "3 18446744073709551615\n1 3 2\n1 2\n3 2\n\"\\ a\"\\\n*/%s 18446744073709551557\n";

#[test]
fn it_takes_the_exact_layout_and_says_what_is_wrong() {
    let task: TaskFile = TASK.parse().unwrap();
    let source = cpp_validator(&task.shape.unwrap(), &task.subtasks);
    assert!(source.is_ascii());
    let validator = Compiled::new(&source);
    let verdict = |input: &str, arguments: &str| {
        let output = run(
            validator.command().args(arguments.split_whitespace()),
            input.as_bytes(),
        );
        let message = String::from_utf8(output.stderr).unwrap();
        format!("{} {message}", output.status.code().unwrap())
            .trim_end()
            .to_owned()
    };
    let usage = "1 usage: validate [--subtask S]... < TEST; there are 2 subtasks";
    for (arguments, expected) in [
        ("", "42"),
        ("--subtask 2", "42"),
        ("--subtask 2 --subtask 1", "43 `sum main <= 3` must hold"),
        ("--subtask 3", usage),
        ("--subtask", usage),
    ] {
        assert_eq!(verdict(VALID, arguments), expected);
    }
    assert_eq!(verdict("1 -9223372036854775808\n1\n??/\n??/\n", ""), "42");
    #[rustfmt::skip]
    let edits = [
        ("615\n", "616\n", "line 1: coș is 18446744073709551616, but must be from -9223372036854775808 to 18446744073709551615"),
        ("18446744073709551615", "-0", "line 1: expected coș, an integer in plain digits"),
        ("1 3 2", "1 03 2", "line 2: expected main, an integer in plain digits"),
        ("1 3 2", "1 +3 2", "line 2: expected main, an integer in plain digits"),
        ("1 3 2", "1  3 2", "line 2: expected main, an integer in plain digits"),
        ("1 3 2", "1 3", "line 2: expected a space and main"),
        ("1 3 2", "1 3 2 ", "line 2: expected the line to end with LF"),
        ("1 3 2", "1 3 2\r", "line 2: expected the line to end with LF"),
        ("1 3 2", "1 3 3", "line 2: `main is a permutation` must hold, but a value comes again"),
        ("\n3 2", "\n2 1", "`(u, v) is a tree on 1..int` must hold, but it has a cycle"),
        (" a", " A", "line 5: `line in [a-c\"\\\\]` must hold"),
        ("*/", "/", "line 6: no kind of row starts like this"),
        ("18446744073709551557", "3825123056546413051", "line 6: `EOF is prime` must hold"),
        ("557\n", "557", "line 6: expected the line to end with LF"),
        ("557\n", "557\n\n", "line 7: expected the file to end"),
    ];
    for (old, new, expected) in edits {
        assert_eq!(
            verdict(&VALID.replacen(old, new, 1), ""),
            format!("43 {expected}")
        );
    }
}

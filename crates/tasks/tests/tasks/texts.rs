//! Statements and editorials, in each of their forms.

use castout_tasks::{CEALALTA, COSULETE, Channel, Document, Locale, SUPREMA, TASKS, Task};

fn texts(task: &Task, locale: Locale) -> [Document; 2] {
    [
        task.statement(locale, Channel::Declared),
        task.editorial(locale),
    ]
}

#[track_caller]
fn assert_holds(text: &str, passages: &[&str]) {
    for passage in passages {
        assert!(text.contains(passage), "{passage} in:\n{text}");
    }
}

#[test]
fn every_example_and_subtask_has_its_place() {
    for task in TASKS {
        for &locale in Locale::ALL {
            let [statement, editorial] = texts(task, locale).map(|text| text.markdown());
            let samples: Vec<_> = statement.split("```\n").skip(1).step_by(2).collect();
            let examples = task.examples.iter().flat_map(|e| [e.input, e.output]);
            assert_eq!(samples, examples.collect::<Vec<_>>());

            let headings = editorial
                .lines()
                .filter(|line| line.starts_with("## Subtask"));
            let points = headings.map(|line| line.split(['(', ' ']).nth(4).unwrap().to_owned());
            let declared = task
                .subtasks
                .iter()
                .map(|subtask| subtask.points.to_string());
            assert_eq!(points.collect::<Vec<_>>(), declared.collect::<Vec<_>>());
        }
    }
}

#[test]
fn both_languages_have_the_same_outline_and_formulas() {
    let outline = |text: Document| {
        let markdown = text.markdown();
        let mut formulas: Vec<_> = markdown.split('$').skip(1).step_by(2).collect();
        formulas.retain(|formula| formula.contains(' '));
        formulas.sort_unstable();
        (markdown.lines().count(), formulas.join("\n"))
    };
    for task in TASKS {
        let [english, romanian] = [Locale::En, Locale::Ro].map(|l| texts(task, l).map(outline));
        assert_eq!(english, romanian);
    }
}

#[test]
fn romanian_has_its_commas_below() {
    for text in TASKS.iter().flat_map(|task| texts(task, Locale::Ro)) {
        let text = text.markdown();
        assert!(text.contains('ș') && text.contains('ț'));
        assert!(!text.contains(['ş', 'ţ', 'Ş', 'Ţ', 'ã', '\u{326}', '\u{327}']));
    }
}

#[test]
fn the_standard_channel_names_no_file() {
    for &locale in Locale::ALL {
        let statement = |channel| COSULETE.statement(locale, channel).markdown();
        assert_holds(
            &statement(Channel::Declared),
            &["`cosulete.in`", "`cosulete.out`"],
        );
        assert_holds(&statement(Channel::Standard), &["`stdin`", "`stdout`"]);
        assert!(!statement(Channel::Standard).contains("cosulete."));
    }
}

#[test]
fn latex_leaves_the_samples_to_the_package() {
    let latex = CEALALTA.statement(Locale::En, Channel::Standard).latex();
    assert_holds(
        &latex,
        &[
            "\\section*{Input}\n\n\\begin{enumerate}\n\\item The first line holds $N$.\n",
            "\\textbf{on one line}",
            "$1 \\le N \\le 200\\ 000$ & the number of values \\\\ \\hline\n",
            "\\section*{Explanation of sample 1}",
        ],
    );
    assert!(!latex.contains("8 14 67"));
}

#[test]
fn html_sets_formulas_without_tex() {
    let html = SUPREMA.statement(Locale::Ro, Channel::Declared).html();
    assert_holds(
        &html,
        &[
            "<html lang=\"ro\">",
            "0 ≤ v<sub>i</sub> ≤ 10<sup>9</sup>",
            "<th>Puncte</th>",
            "<pre>2 4 2\n1 2\n1\n1\n</pre>",
        ],
    );
    for text in TASKS.iter().flat_map(|task| texts(task, Locale::En)) {
        assert!(!text.html().contains(['$', '\\', '^', '_', '*']));
    }
}

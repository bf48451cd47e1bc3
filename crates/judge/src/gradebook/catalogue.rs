//! Finding the tasks that the name of a file or a folder mentions.
//!
//! Only whole words count, so `sumamax` and `Suman` do not mention `suma`.

use std::collections::BTreeSet;

use super::names::{Mention, Name, is_filler, is_number, key, without_copy_number};

/// Tasks, by their columns in the gradebook. Tasks that are known but not graded have the highest
/// numbers.
pub type Tasks = BTreeSet<usize>;

/// Every name of every task.
pub struct Catalogue {
    spellings: Vec<Spelling>,
    /// Whether only the first task is graded.
    pub has_one_task: bool,
}

struct Spelling {
    task: usize,
    key: String,
    /// Whether it ends in a number with no separator before it, as `sum2` does.
    has_glued_number: bool,
}

impl Catalogue {
    pub fn new<'a>(names: impl IntoIterator<Item = (usize, &'a str)>, has_one_task: bool) -> Self {
        let spelling = |(task, name)| Spelling {
            task,
            key: key(without_copy_number(name)),
            has_glued_number: Name::ends_in_glued_number(&Name::new(name).words),
        };
        let spellings = names.into_iter().map(spelling).collect();
        Self {
            spellings,
            has_one_task,
        }
    }

    /// Whether `text` is a name of `task`, or the start of one.
    pub fn begins_name_of(&self, task: usize, text: &str) -> bool {
        let start = key(text);
        (self.spellings.iter()).any(|own| own.task == task && own.key.starts_with(&start))
    }

    /// The longer of two names wins, so `sum2` does not name `sum`. But `sum_2` and `sum21` may be
    /// a version of either, and name both.
    pub fn mentions(&self, name: &Name) -> Vec<Mention> {
        let (mut mentions, mut sure, mut doubtful) = (Vec::new(), Vec::new(), Vec::new());
        for start in 0..name.words.len() {
            let mut run = String::new();
            for (end, word) in (start + 1..).zip(&name.words[start..]) {
                let before = run.len();
                run += &word.folded;
                for spelling in self.spellings.iter().filter(|own| own.key.len() > before) {
                    let (task, words) = (spelling.task, start..end);
                    let Some(rest) = run.strip_prefix(&spelling.key) else {
                        continue;
                    };
                    if rest.is_empty() || is_filler(rest) {
                        if !spelling.has_glued_number
                            || Name::ends_in_glued_number(&name.words[start..end])
                        {
                            sure.push(words.clone());
                        }
                        mentions.push(Mention { task, words });
                    } else if is_number(rest) {
                        doubtful.push(Mention { task, words });
                    }
                }
            }
        }
        mentions.retain(|Mention { words, .. }| {
            !(sure.iter()).any(|longer| {
                longer != words && longer.start <= words.start && words.end <= longer.end
            })
        });
        doubtful.retain(|doubt| {
            let is_shorter = |Mention { words, .. }: &Mention| {
                words.start == doubt.words.start && words.end < doubt.words.end
            };
            mentions.iter().any(is_shorter)
        });
        mentions.extend(doubtful);
        mentions
    }

    /// The tasks that `text` names, apart from the name of the `student` whose work it is.
    pub fn named(&self, text: &str, student: &str, is_file: bool) -> Tasks {
        let (name, student) = (Name::new(text), Name::new(student));
        let mut mentions = self.mentions(&name);
        // A student called Max may hand in `max.cpp` for the task `max`.
        let is_first = |mention: &Mention| mention.words == mentions[0].words;
        let is_only_hint = is_file && student.words.len() == 1 && mentions.iter().all(is_first);
        if let Some(own) = name.places_of(&student).filter(|_| !is_only_hint) {
            mentions.retain(|mention| !mention.words.clone().all(|word| own.contains(&word)));
        }
        mentions.iter().map(|mention| mention.task).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TASKS: [&str; 7] = ["cosulete", "sum", "sum2", "suma", "sumamax", "max", "p1"];

    fn catalogue() -> Catalogue {
        Catalogue::new(TASKS.into_iter().enumerate(), false)
    }

    #[test]
    fn a_task_is_named_by_whole_words() {
        for (texts, expected) in [
            (
                "Cosulete|COȘULEȚE|coşuleţe|cos\u{326}ulet\u{327}e",
                "cosulete",
            ),
            (
                "cosulete (1)|cosulete_v2|cosulete2|cosuletev2|AnaCosulete",
                "cosulete",
            ),
            (
                "sum|sum (2)|sum_v2|sum3|2_sum|Max_Pop_sum|pop max sum",
                "sum",
            ),
            ("sum2|Sum2 (1)|sum2_v3|sum2final", "sum2"),
            ("sum_2|sum21", "sum sum2"),
            ("suma|suma2|sumafinal", "suma"),
            ("sumamax|SumaMax|suma_max|suma-max-2", "sumamax"),
            ("max|Max Pop max|max_pop_max", "max"),
            ("P1|p_1", "p1"),
            ("suma si cosulete", "cosulete suma"),
            ("main|Suman|consum|maxim|p10|Max Pop|Pop_Max|", ""),
        ] {
            for text in texts.split('|') {
                let tasks = catalogue().named(text, "Max Pop", true);
                let names: Vec<_> = tasks.into_iter().map(|task| TASKS[task]).collect();
                assert_eq!(names.join(" "), expected, "{text}");
            }
        }
    }

    #[test]
    fn a_loose_file_names_its_owner() {
        for (text, owner) in [
            ("Ana_cosulete", Some("Ana")),
            ("Ana-Maria Pop - cosulete_v2 (1)", Some("Ana-Maria Pop")),
            ("problema 1 cosulete Ștefan v2", Some("Ștefan")),
            ("elev12_sum2", Some("elev12")),
            ("sum_elev12", Some("elev12")),
            ("Copie a cosulete - Dan", Some("Dan")),
            ("9A_Ana_cosulete", Some("9A_Ana")),
            ("cosulete_v2", None),
            ("cosulete corect 100p", None),
            ("clasa 9 B cosulete", None),
            ("cosulete - Copy (2)", None),
        ] {
            let name = Name::new(text);
            let mentions = catalogue().mentions(&name);
            assert_eq!(name.owner(mentions.first()), owner, "{text}");
        }
    }
}

//! Reading tasks and students in the names of files and folders.
//!
//! A name is a row of words, without case or diacritics. A task is named only by whole words, so
//! `sumamax` and `Suman` do not name `suma`.

use std::collections::BTreeSet;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Words that tell what a file is or which version, and not whose.
const FILLERS: &str = "v ver versiune versiunea var varianta final finala nou new vechi old bun ok \
    corect corecta brut brute copy copie main untitled source sursa src sol solution solutie solutia \
    rezolvare program proiect folder problema pb tema clasa";
/// The fillers whose number tells one task from another.
const NUMBERED_TASKS: [&str; 2] = ["problema", "pb"];
/// How Google Drive begins the name of a copy.
const COPY_PREFIXES: [&str; 2] = ["Copy of ", "Copie a "];

/// Tasks, by their places in the gradebook. Those that are known but not graded come last.
pub type Tasks = BTreeSet<usize>;

pub struct Name<'a> {
    text: &'a str,
    words: Vec<Word>,
}

struct Word {
    folded: String,
    bytes: Range<usize>,
}

/// Words of a name that name a task.
pub struct Mention {
    pub task: usize,
    words: Range<usize>,
}

/// Every name of every task.
pub struct Catalogue {
    spellings: Vec<Spelling>,
    /// Whether only the first task is graded.
    pub has_one_task: bool,
}

struct Spelling {
    task: usize,
    key: String,
    /// Whether it ends in a number with nothing before that, as `sum2` does.
    has_glued_number: bool,
}

/// What all the ways to write a name have in common.
pub fn key(text: &str) -> String {
    let letters = text
        .nfd()
        .filter(|&c| !is_combining_mark(c) && c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// `Ana` for `Ana (1)`, as a browser names a second download.
pub fn without_copy_number(text: &str) -> &str {
    let parts = text
        .strip_suffix(')')
        .and_then(|text| text.rsplit_once('('));
    match parts {
        Some((name, number)) if !name.is_empty() && is_number(number) => name.trim_end(),
        _ => text,
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.chars().all(char::is_numeric)
}

fn is_filler(word: &str) -> bool {
    FILLERS.split(' ').any(|filler| filler == word)
}

/// Whether `text` could be no task's name, as it has only the likes of `main`, `v2` and `student`.
pub fn is_generic(text: &str, student: &str) -> bool {
    let (name, student) = (Name::new(text), Name::new(student));
    let mut last = NUMBERED_TASKS[0];
    name.words.iter().all(|word| {
        let is_version = is_number(&word.folded) && !NUMBERED_TASKS.contains(&last);
        last = &word.folded;
        is_version || word.is_filler() || student.words.iter().any(|own| own.folded == word.folded)
    })
}

impl Word {
    fn is_filler(&self) -> bool {
        is_filler(&self.folded)
    }
}

impl<'a> Name<'a> {
    /// A word ends at a sign, between a letter and a digit, and before the capital of `sumaMax`.
    pub fn new(text: &'a str) -> Self {
        let original = COPY_PREFIXES.iter().find_map(|it| text.strip_prefix(it));
        let text = without_copy_number(original.unwrap_or(text));
        let mut spans: Vec<Range<usize>> = Vec::new();
        let mut last = ' ';
        for (at, c) in text.char_indices() {
            let goes_on = is_combining_mark(c)
                || (c.is_alphanumeric()
                    && c.is_numeric() == last.is_numeric()
                    && !(last.is_lowercase() && c.is_uppercase()));
            match spans.last_mut() {
                Some(span) if span.end == at && goes_on => span.end += c.len_utf8(),
                _ if c.is_alphanumeric() => spans.push(at..at + c.len_utf8()),
                _ => {}
            }
            last = if is_combining_mark(c) { last } else { c };
        }
        let word = |bytes: Range<usize>| Word {
            folded: key(&text[bytes.clone()]),
            bytes,
        };
        let words = spans.into_iter().map(word).collect();
        Self { text, words }
    }

    /// Whose it is, by the words before the task or else those after it.
    pub fn owner(&self, task: Option<&Mention>) -> Option<&'a str> {
        let task = task.map_or(0..0, |mention| mention.words.clone());
        (self.person(&self.words[..task.start])).or_else(|| self.person(&self.words[task.end..]))
    }

    /// Whether the task follows other words and has no capital, as in `Ana_suma` but not `Ana Suma`.
    pub fn has_as_suffix(&self, task: &Mention) -> bool {
        let start = self.words[task.words.start].bytes.start;
        task.words.start > 0 && self.text[start..].starts_with(char::is_lowercase)
    }

    /// Whether it is like `Ana_maxim`, whose last word may be a task that castout does not know.
    pub fn may_end_in_task(&self) -> bool {
        let is_lower = |word: &Word| self.text[word.bytes.start..].starts_with(char::is_lowercase);
        matches!(&self.words[..], [first, .., last] if !is_lower(first) && is_lower(last) && !last.is_filler())
    }

    /// The text of `words` without the likes of `problema 1` before it and `v2` after it.
    fn person(&self, mut words: &[Word]) -> Option<&'a str> {
        loop {
            words = match words {
                // `9A` and `100p` are no one, but `9A Ana` is not `9B Ana`.
                [number, letter, rest @ ..]
                    if is_number(&number.folded) && letter.folded.len() == 1 =>
                {
                    let end = words.last()?.bytes.end;
                    return self
                        .person(rest)
                        .map(|_| &self.text[number.bytes.start..end]);
                }
                [first, rest @ ..] if first.is_filler() || is_number(&first.folded) => rest,
                [rest @ .., last] if last.is_filler() => rest,
                [rest @ .., word, last] if word.is_filler() && is_number(&last.folded) => rest,
                _ => return Some(&self.text[words.first()?.bytes.start..words.last()?.bytes.end]),
            }
        }
    }

    fn ends_in_glued_number(words: &[Word]) -> bool {
        matches!(words, [.., word, last] if is_number(&last.folded) && word.bytes.end == last.bytes.start)
    }

    /// Where the words of `other` are, in any order, if all are here.
    fn places_of(&self, other: &Name) -> Option<Vec<usize>> {
        let place = |word: &Word| self.words.iter().position(|own| own.folded == word.folded);
        other.words.iter().map(place).collect()
    }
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
        // Max may hand in `max.cpp`.
        let is_only_hint = is_file
            && student.words.len() == 1
            && mentions
                .iter()
                .all(|mention| mention.words == mentions[0].words);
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

//! Splitting the names of files and folders into words, and finding a student's name among them.
//!
//! Words are compared without case or diacritics.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Words that describe a file or its version, and so are no part of a student's name.
const FILLERS: &str = "v ver versiune versiunea var varianta final finala nou new vechi old bun ok \
    corect corecta brut brute copy copie main untitled source sursa src sol solution solutie solutia \
    rezolvare program proiect folder problema pb tema clasa";
/// The fillers whose number tells one task from another.
const NUMBERED_TASKS: [&str; 2] = ["problema", "pb"];
/// How Google Drive begins the name of a copy.
const COPY_PREFIXES: [&str; 2] = ["Copy of ", "Copie a "];

pub struct Name<'a> {
    text: &'a str,
    pub words: Vec<Word>,
}

pub struct Word {
    pub folded: String,
    bytes: Range<usize>,
}

/// A range of a name's words that spells a task.
pub struct Mention {
    pub task: usize,
    pub words: Range<usize>,
}

/// The letters and digits of `text` in lower case and without diacritics, so that all spellings of
/// a name are equal.
pub fn key(text: &str) -> String {
    let is_kept = |&c: &char| !is_combining_mark(c) && c.is_alphanumeric();
    let letters = text.nfd().filter(is_kept);
    letters.flat_map(char::to_lowercase).collect()
}

/// `Ana` for `Ana (1)`, as a browser names a second download.
pub fn without_copy_number(text: &str) -> &str {
    match text.strip_suffix(')').and_then(|it| it.rsplit_once('(')) {
        Some((name, number)) if !name.is_empty() && is_number(number) => name.trim_end(),
        _ => text,
    }
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.chars().all(char::is_numeric)
}

pub fn is_filler(word: &str) -> bool {
    FILLERS.split(' ').any(|filler| filler == word)
}

/// Whether `text` has only generic words, such as `main` and `v2`, and words of the `student`'s
/// name.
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
    /// A word ends at punctuation, between a letter and a digit, and before a capital as in
    /// `sumaMax`.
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

    /// The student's name: the words before the task, or else those after it.
    pub fn owner(&self, task: Option<&Mention>) -> Option<&'a str> {
        let task = task.map_or(0..0, |mention| mention.words.clone());
        (self.person(&self.words[..task.start])).or_else(|| self.person(&self.words[task.end..]))
    }

    /// Whether the task follows other words and has no capital, as in `Ana_suma` but not `Ana
    /// Suma`.
    pub fn has_as_suffix(&self, task: &Mention) -> bool {
        let start = self.words[task.words.start].bytes.start;
        task.words.start > 0 && self.text[start..].starts_with(char::is_lowercase)
    }

    /// Whether it is like `Ana_maxim`, whose last word may be a task that castout does not know.
    pub fn may_end_in_task(&self) -> bool {
        let is_lower = |word: &Word| self.text[word.bytes.start..].starts_with(char::is_lowercase);
        matches!(&self.words[..], [first, .., last] if !is_lower(first) && is_lower(last) && !last.is_filler())
    }

    /// The text of `words`, without leading fillers such as `problema 1` and trailing ones such as
    /// `v2`.
    fn person(&self, mut words: &[Word]) -> Option<&'a str> {
        loop {
            words = match words {
                // `9A` or `100p` alone is no name. Before a name it is kept, since `9A Ana` is not
                // `9B Ana`.
                [number, letter, rest @ ..]
                    if is_number(&number.folded) && letter.folded.len() == 1 =>
                {
                    let whole = &self.text[number.bytes.start..words.last()?.bytes.end];
                    return self.person(rest).and(Some(whole));
                }
                [first, rest @ ..] if first.is_filler() || is_number(&first.folded) => rest,
                [rest @ .., last] if last.is_filler() => rest,
                [rest @ .., word, last] if word.is_filler() && is_number(&last.folded) => rest,
                _ => return Some(&self.text[words.first()?.bytes.start..words.last()?.bytes.end]),
            }
        }
    }

    pub fn ends_in_glued_number(words: &[Word]) -> bool {
        matches!(words, [.., word, last] if is_number(&last.folded) && word.bytes.end == last.bytes.start)
    }

    /// Where the words of `other` are, in any order, if all are here.
    pub fn places_of(&self, other: &Name) -> Option<Vec<usize>> {
        let place = |word: &Word| self.words.iter().position(|own| own.folded == word.folded);
        other.words.iter().map(place).collect()
    }
}

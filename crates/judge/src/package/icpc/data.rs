//! The tree of tests under `data/`, with each folder's rules.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::words::Words;
use crate::disk::listing::{File, Listing, split_extension, split_folder};
use crate::error::{Error, Result};
use crate::package::pairs::{self, Half, Pair, Side};
use crate::package::text::{self, Text};

const RULES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

#[derive(Default)]
pub struct Folder<'a> {
    /// Its path below `data/`.
    pub name: String,
    pub tests: Vec<Pair<'a>>,
    /// The subfolders that hold tests.
    pub folders: Vec<Folder<'a>>,
    /// The rules that it states itself, without the inherited ones.
    pub rules: Rules,
    /// The file of its rules. If it has none, the text is empty and the path is the folder's.
    pub text: Text,
    pub has_rules: bool,
}

/// What matters of `testdata.yaml`, `test_group.yaml` or a test's own file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Rules {
    pub on_reject: Words,
    pub grading: Words,
    pub grader_flags: Words,
    pub accept_score: Words,
    pub reject_score: Words,
    pub range: Words,
    #[serde(alias = "output_validator_args")]
    pub output_validator_flags: Words,
    pub max_score: Words,
    pub score_aggregation: Words,
    pub require_pass: Words,
    args: Words,
    scoring: Option<IgnoredAny>,
}

impl Rules {
    pub fn are_legacy(&self) -> bool {
        let keys = [
            &self.on_reject,
            &self.grading,
            &self.grader_flags,
            &self.accept_score,
            &self.range,
        ];
        keys.into_iter().any(Words::is_given)
    }

    fn read(text: &Text) -> Result<Self> {
        let rules: Self = text.yaml()?;
        let (key, what) = if !rules.args.to_vec().is_empty() {
            ("args", "a task whose programs take arguments")
        } else if rules.scoring.is_some() {
            ("scoring", "the scoring of this draft of the format")
        } else {
            return Ok(rules);
        };
        Err(text.refusal(key, what))
    }
}

impl<'a> Folder<'a> {
    pub fn read(listing: &'a Listing) -> Result<Self> {
        let files = ["data/sample/", "data/secret/"].map(|folder| listing.under(folder));
        let mut halves = Vec::new();
        for file in files.into_iter().flatten() {
            if file.lower.contains(".files/") {
                return Err(Error::unsupported(&file.path, "a test with further files"));
            }
            if file.extension() == "yaml" && !RULES.contains(&file.base()) {
                let text = Text::read(&file.path)?;
                if Rules::read(&text)?.output_validator_flags.is_given() {
                    let what = "tests that are compared in different ways";
                    return Err(text.refusal("output_validator_args", what));
                }
            }
            halves.extend(classify(file));
        }
        let mut data = Self::default();
        data.text.path = listing.root.join("data");
        for pair in pairs::pair_all(halves)? {
            let name = pair.name.clone();
            let ends = name.match_indices('/').map(|(end, _)| &name[..end]);
            ends.fold(&mut data, Self::enter).tests.push(pair);
        }
        for file in listing.under("data/") {
            if RULES.contains(&file.base())
                && let Some(folder) = data.find(split_folder(&file.name["data/".len()..]).0)
            {
                folder.text = Text::read(&file.path)?;
                folder.rules = Rules::read(&folder.text)?;
                folder.has_rules = true;
            }
        }
        Ok(data)
    }

    /// The subfolder with this path, which is added if it is new.
    fn enter(&mut self, name: &str) -> &mut Self {
        let index = self.folders.iter().rposition(|folder| folder.name == name);
        let index = index.unwrap_or_else(|| {
            let mut folder = Self {
                name: name.to_owned(),
                ..Self::default()
            };
            folder.text.path = self.text.path.join(folder.own_name());
            self.folders.push(folder);
            self.folders.len() - 1
        });
        &mut self.folders[index]
    }

    fn find(&mut self, path: &str) -> Option<&mut Self> {
        path.split_terminator('/').try_fold(self, |folder, name| {
            let mut children = folder.folders.iter_mut();
            children.find(|child| child.own_name() == name)
        })
    }

    pub fn own_name(&self) -> &str {
        split_folder(&self.name).1
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        (self.folders.iter()).find(|folder| folder.own_name().eq_ignore_ascii_case(name))
    }

    /// Itself, and every folder below it.
    pub fn all(&self) -> Vec<&Self> {
        let mut all = vec![self];
        all.extend(self.folders.iter().flat_map(Self::all));
        all
    }

    pub fn all_tests(&self) -> Vec<&Pair<'a>> {
        self.all().into_iter().flat_map(|it| &it.tests).collect()
    }

    /// Refuses what the rule `key` asks for.
    pub fn refusal(&self, key: &str, what: &str) -> Error {
        self.text.refusal(key, what)
    }

    /// The points that `words`, the value of the rule `key`, end with.
    pub fn points(&self, key: &str, words: &Words) -> Result<Option<f64>> {
        let read = |word: String| {
            let problem = format!("`{key}` must give a number of points, not `{word}`");
            text::number(&word).ok_or_else(|| self.text.error_at_key(key, problem))
        };
        words.to_vec().pop().map(read).transpose()
    }
}

fn classify(file: &File) -> Option<Half<'_>> {
    let side = match file.extension() {
        "in" => Side::Input,
        "ans" => Side::Answer,
        _ => return None,
    };
    let name = split_extension(&file.name["data/".len()..]).0;
    Some(Half {
        file,
        side,
        key: name.to_ascii_lowercase(),
        name: name.to_owned(),
        is_doubtful: false,
    })
}

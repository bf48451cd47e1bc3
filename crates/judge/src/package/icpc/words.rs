//! The values of the format's YAML files.

use serde::Deserialize;

/// A value that is written as words with blanks between, or as a list of them.
#[derive(Clone, Default, Deserialize)]
#[serde(untagged, expecting = "expected words, or a list of them")]
pub enum Words {
    #[default]
    Absent,
    Text(String),
    Number(f64),
    List(Vec<Words>),
}

impl Words {
    pub fn to_vec(&self) -> Vec<String> {
        match self {
            Self::Absent => Vec::new(),
            Self::Text(text) => text.split_whitespace().map(str::to_owned).collect(),
            Self::Number(number) => vec![number.to_string()],
            Self::List(items) => (items.iter())
                .map(|item| match item {
                    Self::Text(text) => text.clone(),
                    other => other.to_vec().join(" "),
                })
                .collect(),
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.to_vec().iter().any(|other| other == word)
    }

    pub fn is_given(&self) -> bool {
        !matches!(self, Self::Absent)
    }
}

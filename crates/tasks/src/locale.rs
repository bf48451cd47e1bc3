//! The two human languages of the texts.

/// The language of a text. [`Language`](crate::Language) is that of a program.
///
/// ```
/// use castout_tasks::{COSULETE, Locale};
///
/// assert_eq!(Locale::ALL[1].code(), "ro");
/// assert_eq!(COSULETE.shape.fields[0].meaning.get(Locale::Ro), "numărul de bile");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Locale {
    /// English.
    En,
    /// Romanian.
    Ro,
}

impl Locale {
    /// Every locale.
    pub const ALL: &'static [Self] = &[Self::En, Self::Ro];

    /// Its ISO 639-1 code: `en` or `ro`.
    pub fn code(self) -> &'static str {
        self.pick("en", "ro")
    }

    /// Whichever of the two is in this language.
    pub(crate) fn pick<T>(self, en: T, ro: T) -> T {
        match self {
            Self::En => en,
            Self::Ro => ro,
        }
    }
}

/// A phrase in the two languages of the statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Phrase {
    /// In English.
    pub en: &'static str,
    /// In Romanian.
    pub ro: &'static str,
}

impl Phrase {
    /// The phrase in one language.
    pub fn get(self, locale: Locale) -> &'static str {
        locale.pick(self.en, self.ro)
    }
}

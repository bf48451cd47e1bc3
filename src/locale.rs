//! Choosing the language of a message.

use castout_judge::messages::Message;
use castout_tasks::Locale;

pub fn in_locale(message: Message, locale: Locale) -> String {
    match locale {
        Locale::Ro => message.ro,
        _ => message.en,
    }
}

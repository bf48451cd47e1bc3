//! Every released item of the library crates. This file compiles only while each keeps its type.
//!
//! Add to it what a release makes public, and change nothing that is here.

/// Each item still has, or coerces to, its type.
macro_rules! items {
    ($($item:expr => $type:ty;)*) => { $(const _: $type = $item;)* };
}

/// Each type still has these traits.
macro_rules! traits {
    ($($($type:ty),+ => [$($bounds:tt)*];)*) => {$(
        const _: () = {
            const fn has<T: $($bounds)*>() {}
            $(has::<$type>();)+
        };
    )*};
}

/// Each struct or variant still has these public fields.
macro_rules! fields {
    ($($type:ty: $($path:ident)::+ { $($field:ident: $field_type:ty),* })*) => {$(
        const _: fn(&$type) = |value| {
            if let $($path)::+ { $($field,)* .. } = value {
                $(let _: &$field_type = $field;)*
            }
        };
    )*};
}

#[allow(irrefutable_let_patterns, clippy::type_complexity)]
mod castout_core_api {
    use std::fmt::{Debug, Display};
    use std::hash::Hash;
    use std::ops::{ControlFlow, Range, RangeInclusive};
    use std::panic::{RefUnwindSafe, UnwindSafe};
    use std::str::FromStr;
    use std::time::Duration;

    use castout_core::*;

    items! {
        [Backend::Avx512, Backend::Avx2, Backend::Neon, Backend::Portable] => [Backend; 4];
        Backend::ALL => &[Backend];
        Backend::best => fn() -> Backend;
        Backend::is_available => fn(Backend) -> bool;
        Backend::name => fn(Backend) -> &'static str;

        Convolver::new => fn(u64) -> Result<Convolver>;
        Convolver::with_options => fn(Convolver, Options) -> Convolver;
        Convolver::linear => fn(&mut Convolver, &[u64], &[u64]) -> Result<Vec<u64>>;
        Convolver::cyclic => fn(&mut Convolver, &[u64], &[u64], usize) -> Result<Vec<u64>>;
        Convolver::cyclic_power => fn(&mut Convolver, &[u64], u64, usize) -> Result<Vec<u64>>;
        ExactConvolver::new => fn() -> ExactConvolver;
        ExactConvolver::with_options => fn(ExactConvolver, Options) -> ExactConvolver;
        ExactConvolver::linear => fn(&mut ExactConvolver, &[Integer], &[Integer]) -> Result<Vec<Integer>>;
        ExactConvolver::cyclic => fn(&mut ExactConvolver, &[Integer], &[Integer], usize) -> Result<Vec<Integer>>;

        Count::new => fn(u64) -> Result<Count>;
        Count::sums => fn() -> Count;
        Count::with_options => fn(Count, Options) -> Count;
        Count::with_start => fn(Count, i128) -> Count;
        Count::stage => fn(Count, u64, &[Step]) -> Count;
        Count::additions => fn(Count, u64, Range<u64>) -> Count;
        Count::tallied_additions::<u8> => fn(Count, u64, &[u8]) -> Count;
        Count::modulo => fn(&Count, u64) -> Result<Counts<u64>>;
        Count::exact => fn(&Count) -> Result<Counts<Integer>>;
        Count::probability => fn(&Count, u32) -> Result<Counts<Probability>>;
        Count::to => fn(&Count, Integer) -> CountTo;
        Count::to_range => fn(&Count, RangeInclusive<i32>) -> CountTo;
        CountTo::modulo => fn(&CountTo<'static>, u64) -> Result<u64>;
        CountTo::exact => fn(&CountTo<'static>) -> Result<Integer>;
        CountTo::probability => fn(&CountTo<'static>, u32) -> Result<Probability>;
        Counts::first_value => fn(&Counts<u64>) -> &Integer;
        Counts::get => fn(&Counts<u64>, i32) -> Option<&u64>;
        |counts| counts.iter().rev().enumerate().next_back() => fn(&Counts<u64>) -> Option<(usize, (Integer, &u64))>;
        Counts::as_slice => fn(&Counts<u64>) -> &[u64];
        Counts::into_vec => fn(Counts<u64>) -> Vec<u64>;
        Probability::MAX_DIGITS => u32;
        Probability::to_f64 => fn(&Probability) -> f64;

        &[Error::ZeroModulus, Error::EmptyRange, Error::NoSequences, Error::Cancelled] => &[Error];
        Error::NotAnAddition => fn(Box<Step>) -> Error;
        Error::UnavailableBackend => fn(Backend) -> Error;
        Error::remedy => fn(&Error) -> Option<Remedy>;
        [Remedy::ModularAnswer, Remedy::FewerResidues, Remedy::SmallerModulus, Remedy::FewerDigits] => [Remedy; 4];
        |result| result => fn(Result<u8, i8>) -> std::result::Result<u8, i8>;

        Integer::to_u64 => fn(&Integer) -> Option<u64>;
        Integer::to_i128 => fn(&Integer) -> Option<i128>;
        Integer::is_negative => fn(&Integer) -> bool;
        Integer::magnitude_le_bytes => fn(&Integer) -> Vec<u8>;
        Integer::residue => fn(&Integer, u64) -> Result<u64>;

        Options::new => fn() -> Options;
        Options::with_threads => fn(Options, usize) -> Options;
        Options::with_max_memory => fn(Options, u64) -> Options;
        Options::with_max_time => fn(Options, Duration) -> Options;
        Options::with_backend => fn(Options, Backend) -> Options;
        Options::with_progress => fn(Options, Box<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>) -> Options;
        Options::max_memory => fn(&Options) -> u64;
        Options::backend => fn(&Options) -> Backend;

        Reach::new => fn(u64, &[Step]) -> Result<Reach>;
        Reach::with_options => fn(Reach, Options) -> Reach;
        Reach::modulus => fn(&Reach) -> u64;
        [Reach::to, Reach::from] => [fn(&Reach, u64) -> Result<Table>; 2];
        Reach::costs => fn(&Reach, &[u64], u64) -> Result<Vec<Option<u64>>>;
        Reach::witnesses => fn(&Reach, &[u64], u64) -> Result<Vec<Option<Witness>>>;
        Table::modulus => fn(&Table) -> u64;
        Table::cost => fn(&Table, u64) -> Option<u64>;
        Table::witness => fn(&Table, u64) -> Result<Option<Witness>>;
        |table| table.witnesses().ok()?.next() => fn(&Table) -> Option<Result<Option<Witness>>>;
        Witness::cost => fn(&Witness) -> u64;
        Witness::runs => fn(&Witness) -> &[Run];
        |witness| witness.steps().next() => fn(&Witness) -> Option<Step>;

        Splitter::new => fn(Vec<u64>) -> Splitter;
        |values| Splitter::new(values) => fn(&[u64]) -> Splitter;
        Splitter::with_options => fn(Splitter, Options) -> Splitter;
        Splitter::split => fn(&mut Splitter, u64) -> Result<Round>;
        Splitter::split_all => fn(&mut Splitter, &[u64]) -> Result<Vec<Round>>;
        Splitter::group_count => fn(&Splitter) -> usize;
        Splitter::groups => fn(&Splitter) -> Result<Vec<Vec<u64>>>;

        [Step::add(1u64), Step::subtract(1u64), Step::multiply(1u64)] => [Step; 3];
        Step::affine(1u64, 1u64).with_cost(1u64).with_ways(1u64) => Step;
        Step::range => fn(i128, RangeInclusive<i128>) -> Result<Step>;
        Step::add(1).multiplier() => i128;
        Step::add(1).constants() => RangeInclusive<i128>;
        [Step::add(1).cost(), Step::add(1).ways()] => [u64; 2];
    }

    fields! {
        Error: Error::ZeroDivisor { index: usize }
        Error: Error::Syntax { span: Range<usize>, problem: String }
        Error: Error::TooLarge { what: &'static str, limit: u64 }
        Error: Error::TooMuchMemory { needed: u64, limit: u64, remedy: Option<Remedy> }
        Error: Error::TooSlow { needed: Duration, limit: Duration, remedy: Option<Remedy> }
        Error: Error::OutOfMemory { needed: u64 }
        Progress: Progress { fraction: f64 }
        Round: Round { groups: usize, thrown: usize }
        Run: Run { step: Step, times: u64 }
    }

    traits! {
        Backend, Remedy, Round, Run, Step => [Copy + Hash];
        Backend, Counts<u64>, Error, Integer, Probability, Remedy, Round, Run, Step, Witness
            => [Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe];
        Backend, Integer, Probability, Remedy, Run, Step, Witness => [Display + Hash];
        Backend, Integer, Step => [FromStr<Err = Error>];
        Convolver, ExactConvolver => [Debug + Send + Sync + Unpin];
        Count, CountTo, Options, Reach, Splitter, Table => [Clone + Debug + Send + Sync + Unpin];
        Error => [std::error::Error];
        ExactConvolver, Integer, Options => [Default];
        Integer => [Ord + From<u8> + From<u16> + From<u32> + From<u64> + From<u128> + From<usize>];
        Integer => [From<i8> + From<i16> + From<i32> + From<i64> + From<i128> + From<isize>];
        Progress => [Copy + Debug + PartialEq + Send + Sync];
    }
}

#[allow(irrefutable_let_patterns, clippy::type_complexity)]
mod castout_tasks_api {
    use std::fmt::{Debug, Display};
    use std::fs::File;
    use std::hash::Hash;
    use std::io;
    use std::ops::{Range, RangeInclusive};
    use std::panic::{RefUnwindSafe, UnwindSafe};
    use std::time::Duration;

    use castout_core::Options;
    use castout_tasks::read::{Note, Noted, Place, Words};
    use castout_tasks::*;

    type Read<T> = Result<Noted<T>, read::Error>;

    items! {
        [&CEALALTA, &COSULETE, &SUPREMA] => [&Task; 3];
        || TASKS => fn() -> &'static [&'static Task];
        find => fn(&str) -> Option<&'static Task>;
        printable => fn(&str) -> String;
        push_decimal => fn(&mut Vec<u8>, u64);
        0 as FieldId => usize;

        Answer::write_to => fn(&Answer, File) -> io::Result<()>;
        Answer::to_bytes => fn(&Answer) -> Vec<u8>;
        [Channel::Declared, Channel::Standard] => [Channel; 2];
        [Condition::AtMost, Condition::Equals, Condition::SomeMultipleOf] => [fn(usize, u64) -> Condition; 3];
        Condition::holds => fn(Condition, &Input) -> bool;
        [Document::html, Document::latex, Document::markdown] => [fn(&Document) -> String; 3];
        [Document::text, Document::ansi] => [fn(&Document, usize) -> String; 2];
        Error::Read => fn(read::Error) -> Error;
        Error::Engine => fn(castout_core::Error) -> Error;
        || Error::Unfit => fn() -> Error;
        Explanation::to_html => fn(&Explanation, &str) -> String;
        Field::length => fn(&Field) -> Option<usize>;
        Field::starts_line => fn(&Field, u64) -> bool;
        Field::label => fn(&Field, u64) -> String;
        [Form::Number, Form::NumberBeside, Form::Row(0usize), Form::Column(0usize)] => [Form; 4];
        // A match on a group needs no other arm.
        |group| match group {
            Group::Examples => None,
            Group::Subtask(index) => Some((index, 0)),
            Group::Alone { points } => Some((0, points)),
        } => fn(Group) -> Option<(usize, u32)>;

        Input::new => fn(&'static Shape, [Vec<u64>; 2]) -> Option<Input>;
        Input::shape => fn(&Input) -> &'static Shape;
        Input::values => fn(&Input, usize) -> &[u64];
        Input::number => fn(&Input, usize) -> u64;
        |input| input.fields().next() => fn(&Input) -> Option<(&'static Field, &[u64])>;
        Input::edit => fn(&mut Input, usize, Box<dyn FnOnce(&mut Vec<u64>)>);
        Input::is_within_bounds => fn(&Input) -> bool;
        Input::to_bytes => fn(&Input) -> Vec<u8>;

        [Language::C, Language::Cpp, Language::Rust, Language::Python] => [Language; 4];
        Language::extension => fn(Language) -> &'static str;
        [Locale::En, Locale::Ro] => [Locale; 2];
        Locale::ALL => &[Locale];
        Locale::code => fn(Locale) -> &'static str;
        [Output::Row, Output::Column] => [Output; 2];
        Phrase::get => fn(Phrase, Locale) -> &'static str;
        [Program::file_name, Program::source] => [fn(&Program) -> String; 2];
        Program::source_for_streams => fn(&Program) -> Option<String>;
        [Rule::Encoding, Rule::LineEnding, Rule::Spacing, Rule::Number, Rule::Count, Rule::Bounds, Rule::Subtask] => [Rule; 7];
        Rule::name => fn(Rule) -> &'static str;

        Shape::read => fn(&'static Shape, File) -> Read<Input>;
        Shape::find => fn(&Shape, &str) -> Option<usize>;
        Shape::list_counted_by => fn(&Shape, usize) -> Option<usize>;
        |shape| Box::new(shape.lines()) => fn(&Shape) -> Box<dyn Iterator<Item = &'static [Field]>>;
        Shape::longest_file => fn(&Shape) -> u64;
        Subtask::admits => fn(&Subtask, &Input) -> bool;

        Task::LARGEST_SIZE => u32;
        Task::statement => fn(&Task, Locale, Channel) -> Document;
        Task::editorial => fn(&Task, Locale) -> Document;
        Task::explain => fn(&'static Task, &Input, Option<u64>, Locale, &Options) -> Result<Explanation, Error>;
        Task::tests => fn(&'static Task, u64) -> Vec<Test>;
        Task::random_input => fn(&'static Task, u64, u32) -> Input;
        |task, input, fails, stop| task.shrink(input, fails, stop)
            => fn(&Task, Input, &mut dyn FnMut(&Input) -> bool, &mut dyn FnMut() -> bool) -> Shrunk;
        Task::solve => fn(&Task, &Input, &Options) -> Result<Vec<u8>, Error>;
        |task, text, options| task.solve_text(text, options)
            => fn(&Task, &mut dyn io::Read, &Options) -> Result<Noted<Answer>, Error>;
        Task::oracle => fn(&Task, &Input) -> Option<Vec<u8>>;
        Task::modulus => fn(&Task, &Input) -> Option<u64>;
        Task::validate => fn(&'static Task, &[u8], Option<&Subtask>) -> Result<Noted<Input>, Violation>;
        Test::input => fn(&Test) -> Input;
        [
            Verdict::Accepted, Verdict::WrongAnswer, Verdict::WrongLayout, Verdict::WrongChannel,
            Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::RuntimeError,
        ] => [Verdict; 7];

        read::unsigned => fn(File, u64, usize) -> Read<Vec<u64>>;
        read::signed => fn(File, usize) -> Read<Vec<i128>>;
        read::decimals => fn(File, usize, Box<dyn FnMut(&str) -> Result<u8, String>>) -> Read<Vec<u8>>;
        read::Error::new => fn(Place, String) -> read::Error;
        read::Error::with_help => fn(read::Error, &'static str) -> read::Error;
        Noted::new => fn(u8, Vec<Note>) -> Noted<u8>;
        Place::in_text => fn(&[u8], Range<usize>) -> Place;
        |text, most| Words::new(text, most) => fn(&[u8], usize) -> Result<Words, read::Error>;
        Words::notes => for<'a> fn(&'a Words<'static>) -> &'a [Note];
        Words::next_line => fn(&mut Words<'static>) -> Result<bool, read::Error>;
        Words::next_word => for<'a> fn(&'a mut Words<'static>) -> Result<Option<&'a str>, read::Error>;
        Words::error => fn(&mut Words<'static>, Range<usize>, &str) -> read::Error;
    }

    fields! {
        Error: Error::NoSuchQuery { query: u64, count: usize }
        Example: Example { input: &'static str, output: &'static str }
        Field: Field {
            name: &'static str, meaning: Phrase, form: Form, bounds: RangeInclusive<u64>,
            limits: RangeInclusive<u64>, distinct: bool
        }
        Files: Files { input: &'static str, output: &'static str }
        Note: Note { line: u64, message: String }
        Noted<u8>: Noted { value: u8, notes: Vec<Note> }
        Phrase: Phrase { en: &'static str, ro: &'static str }
        Place: Place { line: u64, column: u64, before: String, focus: String, after: String }
        Program: Program {
            name: &'static str, language: Language, mistake: Option<&'static str>,
            verdicts: &'static [Verdict]
        }
        read::Error: read::Error { problem: String, place: Option<Box<Place>>, help: Option<String> }
        read::Error: read::Error { is_past_limit: bool }
        Shape: Shape { fields: &'static [Field] }
        Shrunk: Shrunk { input: Input, minimal: bool }
        Subtask: Subtask { points: u32, conditions: &'static [Condition] }
        Task: Task {
            name: &'static str, short_name: &'static str, aliases: &'static [&'static str],
            question: Phrase, engine: &'static str, shape: Shape, output: Output,
            subtasks: &'static [Subtask], examples: &'static [Example], files: Option<Files>,
            time_limit: Duration, memory_limit: u64, programs: &'static [Program]
        }
        Test: Test { name: String, group: Group }
        Violation: Violation { rule: Rule, place: Box<Place>, problem: String }
    }

    traits! {
        Answer => [Debug + Send + Sync + Unpin];
        Channel, Condition, Files, Form, Group, Language, Locale, Output, Phrase, Rule, Verdict => [Copy];
        Document, Explanation, Input, Note, Noted<u8>, Place, read::Error, Shrunk, Test, Violation => [Clone];
        Channel, Condition, Document, Example, Field, Files, Form, Group, Input, Language, Locale,
        Note, Noted<u8>, Output, Phrase, Place, Program, read::Error, Rule, Shape, Shrunk, Subtask,
        Verdict, Violation => [Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe];
        Error, Explanation, Task, Test => [Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe];
        Error => [std::error::Error + From<read::Error> + From<castout_core::Error>];
        Explanation, Input => [Display];
        Group => [Hash];
        read::Error => [std::error::Error + From<io::Error> + From<Violation>];
        Violation => [std::error::Error];
    }
}

mod castout_pages_api {
    use std::fmt::Debug;
    use std::ops::DerefMut;

    use castout_pages::Pages;

    items! {
        Pages::zeroed => fn(usize) -> Option<Pages<u32>>;
    }

    traits! {
        Pages<u32> => [Debug + Default + DerefMut<Target = [u32]> + PartialEq + Send + Sync];
    }
}

#[allow(clippy::type_complexity)]
mod castout_core_additions {
    use std::fmt::Debug;
    use std::ops::{RangeFrom, RangeFull, RangeInclusive};
    use std::time::Duration;

    use castout_core::*;

    type Numbers = RangeInclusive<Integer>;

    items! {
        Convolver::linear_power => fn(&mut Convolver, &[u64], u64) -> Result<Vec<u64>>;
        Convolver::truncated_power => fn(&mut Convolver, &[u64], u64, usize) -> Result<Vec<u64>>;

        Count::integers => fn() -> Count;
        Count::within => fn(RangeInclusive<i32>) -> Count;
        Count::with_rows => fn(Count, Numbers) -> Count;
        Count::sequences => fn(Count, RangeInclusive<u64>, &[Step]) -> Count;
        Count::multisets => fn(Count, RangeFull, &[Step]) -> Count;

        Digits::new => fn(u64) -> Result<Digits>;
        Digits::with_options => fn(Digits, Options) -> Digits;
        [Digits::with_sums, Digits::with_only] => [fn(Digits, Vec<RangeInclusive<u64>>) -> Digits; 2];
        [Digits::with_sum_mod, Digits::with_value_mod] => [fn(Digits, u64, u64) -> Result<Digits>; 2];
        Digits::count => fn(&Digits, RangeInclusive<u64>) -> Result<Integer>;
        Digits::count_modulo => fn(&Digits, Numbers, u64) -> Result<u64>;
        Digits::by_sum => fn(&Digits, Numbers) -> Result<Vec<(u64, Integer)>>;
        Digits::by_sum_modulo => fn(&Digits, Numbers, u64) -> Result<Vec<(u64, u64)>>;
        Digits::nth => fn(&Digits, RangeFrom<u64>, Integer) -> Result<Option<Integer>>;

        Integer::to_signed_bytes_le => fn(&Integer) -> Vec<u8>;
        Integer::from_signed_bytes_le => fn(&[u8]) -> Integer;
        Options::threads => fn(&Options) -> usize;
        Options::max_time => fn(&Options) -> Duration;
        Remedy::TighterBounds => Remedy;

        IntegerReach::new => fn(&[Step]) -> IntegerReach;
        IntegerReach::within => fn(IntegerReach, RangeInclusive<i128>) -> Result<IntegerReach>;
        IntegerReach::with_options => fn(IntegerReach, Options) -> IntegerReach;
        IntegerReach::costs => fn(&IntegerReach, &[i128], i128) -> Result<Vec<Option<u64>>>;
        IntegerReach::witnesses => fn(&IntegerReach, &[i128], i128) -> Result<Vec<Option<Witness>>>;
        [IntegerReach::to, IntegerReach::from] => [fn(&IntegerReach, i128) -> Result<IntegerTable>; 2];
        IntegerTable::cost => fn(&IntegerTable, i128) -> Option<u64>;
        IntegerTable::witness => fn(&IntegerTable, i128) -> Result<Option<Witness>>;
        |table| table.witnesses().ok()?.next() => fn(&IntegerTable) -> Option<Result<Option<Witness>>>;
        |table| table.iter().next_back() => fn(&IntegerTable) -> Option<(i128, Option<u64>)>;
        |table| table.iter().next_back() => fn(&Table) -> Option<(u64, Option<u64>)>;
    }

    fields! {
        Error: Error::Infinite { reason: String }
        Error: Error::Unsupported { problem: String }
        Error: Error::TooSmall { what: &'static str, limit: u64 }
    }

    traits! {
        Digits, IntegerReach, IntegerTable => [Clone + Debug + Send + Sync + Unpin];
    }
}

mod castout_tasks_additions {
    use castout_tasks::*;

    items! {
        [Language::Pascal, Language::Java] => [Language; 2];
        Options::new => fn() -> castout_core::Options;
        Rule::Constraint => Rule;
        [Verdict::OutputLimit, Verdict::PartiallyAccepted] => [Verdict; 2];
    }

    traits! {
        Verdict => [std::fmt::Display];
    }
}

#[allow(irrefutable_let_patterns, clippy::type_complexity)]
mod castout_shape_api {
    use std::fmt::{Debug, Display};
    use std::fs::File;
    use std::str::FromStr;

    use castout_shape::*;
    use castout_tasks::read;

    items! {
        Shape::read => fn(&Shape, File) -> Result<Noted<Input>, Error>;
        Shape::validate => fn(&Shape, &[u8]) -> Result<Noted<Input>, Violation>;
        Shape::generate => fn(&Shape, u64, u64, u64) -> Result<Input, Error>;
        Shape::narrowed => fn(&Shape, &str) -> Result<Shape, Error>;
        Input::to_bytes => fn(&Input) -> Vec<u8>;
        Input::values => fn(&Input, &str) -> Option<Vec<i128>>;
        Input::size => fn(&Input) -> usize;
        |input, fails, stop| input.shrink(fails, stop)
            => fn(Input, &mut dyn FnMut(&Input) -> bool, &mut dyn FnMut() -> bool) -> Shrunk;
        // The other types are those that `castout-tasks` has.
        |same| same => fn((Error, Noted<Note>, Place)) -> (read::Error, read::Noted<read::Note>, read::Place);
        |same| same => fn((Rule, Violation)) -> (castout_tasks::Rule, castout_tasks::Violation);
    }

    fields! {
        Shrunk: Shrunk { input: Input, minimal: bool }
    }

    traits! {
        Input, Shape, Shrunk => [Clone + Debug + Send + Sync + Unpin];
        Input, Shrunk => [Eq];
        Input => [Display];
        Shape => [FromStr<Err = Error>];
    }
}

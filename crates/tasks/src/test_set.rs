//! A task's set of tests, and its random inputs.

use castout_shape::internal::Random;

use crate::generator::{Recipe, Size, Values};
use crate::{Example, Input, Task};

/// What a test counts towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    /// The statement's examples, which are worth nothing.
    Examples,
    /// The subtask at this index of [`Task::subtasks`], whose tests must all pass.
    Subtask(usize),
    /// Nothing but itself: the task has no subtasks.
    Alone {
        /// Its share of the task's 100 points.
        points: u32,
    },
}

/// One test of a task. Its input is made only when asked for.
///
/// ```
/// use castout_tasks::{Group, SUPREMA};
///
/// let tests = SUPREMA.tests(0);
/// assert_eq!((tests[0].name.as_str(), tests[0].group), ("01-example", Group::Examples));
/// assert_eq!((tests[2].name.as_str(), tests[2].group), ("03-smallest", Group::Subtask(0)));
/// assert_eq!(tests[2].input().to_string(), "1 2 1\n0\n1\n0\n");
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// Its number from 01, and what it is or the mistake that it catches: `04-only-additions`.
    pub name: String,
    /// What it counts towards.
    pub group: Group,
    task: &'static Task,
    origin: Origin,
}

#[derive(Clone, Copy, Debug)]
enum Origin {
    Example(&'static Example),
    Recipe {
        recipe: Recipe,
        list: usize,
        seed: u64,
    },
}

impl Test {
    /// The input, which is within the statement's bounds and its subtask's. Takes linear time.
    pub fn input(&self) -> Input {
        match self.origin {
            Origin::Example(example) => {
                let read = self.task.shape.read(example.input.as_bytes());
                read.expect("an example is an input").value
            }
            Origin::Recipe {
                recipe: (name, make),
                list,
                seed,
            } => {
                let mut random = Random::new(seed, &format!("{list} {name}"));
                self.task.input_of(make(&mut random))
            }
        }
    }
}

impl Task {
    /// The size at which [`random_input`](Self::random_input) reaches the statement's bounds.
    pub const LARGEST_SIZE: u32 = 17;

    /// The examples, and then the tests of each subtask in order. See [`Test`].
    ///
    /// A seed gives the same inputs on every platform. Names and groups do not depend on it, and
    /// `castout` uses 0 unless told otherwise.
    pub fn tests(&'static self, seed: u64) -> Vec<Test> {
        let examples = self.examples.iter();
        let examples =
            examples.map(|example| ("example", Group::Examples, Origin::Example(example)));
        let lists = self.generator.recipes.iter().enumerate();
        let made = lists.flat_map(|(list, recipes)| {
            let group = match self.subtasks {
                [] => Group::Alone {
                    points: 100 / recipes.len() as u32,
                },
                _ => Group::Subtask(list),
            };
            let entry =
                move |&recipe: &Recipe| (recipe.0, group, Origin::Recipe { recipe, list, seed });
            recipes.iter().map(entry)
        });
        (1..)
            .zip(examples.chain(made))
            .map(|(number, (name, group, origin))| Test {
                name: format!("{number:02}-{name}"),
                group,
                task: self,
                origin,
            })
            .collect()
    }

    /// An input within the statement's bounds, biased towards what breaks programs.
    ///
    /// Lists have at most 2 · 2^`size` values, and numbers are at most 9 · 3^`size`. A size past
    /// [`LARGEST_SIZE`](Self::LARGEST_SIZE) counts as that. The same arguments give the same input
    /// on every platform, in time linear in its length.
    ///
    /// ```
    /// let input = castout_tasks::CEALALTA.random_input(7, 0);
    /// assert!(input.is_within_bounds());
    /// assert!(input.fields().all(|(_, values)| values.len() <= 2 && values.iter().all(|&v| v <= 9)));
    /// ```
    pub fn random_input(&'static self, seed: u64, size: u32) -> Input {
        let size = size.min(Self::LARGEST_SIZE);
        let mut random = Random::new(seed, &format!("size {size}"));
        self.input_of((self.generator.random)(&mut random, Size(size)))
    }

    fn input_of(&'static self, values: Values) -> Input {
        Input::new(&self.shape, values).expect("a generator follows its task's shape")
    }
}

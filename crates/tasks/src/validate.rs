//! The strict check that a judge's tests must pass.

use crate::read::Noted;
use crate::{Input, Shape, Subtask, Task, Violation};

impl Shape {
    /// The bytes in the longest file that the statement allows. Any longer file breaks a rule by
    /// the byte after that, so [`Task::validate`] needs no more of it.
    ///
    /// ```
    /// assert_eq!(castout_tasks::COSULETE.shape.longest_file(), 10 + 2000 * 11);
    /// ```
    pub fn longest_file(&self) -> u64 {
        self.general().longest_file()
    }
}

impl Task {
    /// The values of `text`, if it is byte for byte a test of this task, and of `subtask` if one
    /// is given. The notes tell of repeats in a list that should be
    /// [distinct](field@crate::Field::distinct). Takes linear time.
    ///
    /// ```
    /// use castout_tasks::{CEALALTA, Rule};
    ///
    /// let test = CEALALTA.validate(b"1\n5\n2\n4 4\n", None)?;
    /// assert_eq!(test.notes[0].line, 4);
    ///
    /// let violation = CEALALTA.validate(b"1\n5\n2\n4 07\n", None).unwrap_err();
    /// assert_eq!((violation.rule, violation.place.line, violation.place.column), (Rule::Number, 4, 3));
    /// # Ok::<(), castout_tasks::Violation>(())
    /// ```
    pub fn validate(
        &'static self,
        text: &[u8],
        subtask: Option<&Subtask>,
    ) -> Result<Noted<Input>, Violation> {
        let shape = self.shape.general();
        let test = match subtask {
            Some(subtask) => shape.validate_in(&self.shape.general_subtask(subtask), text)?,
            None => shape.validate(text)?,
        };
        let input = Input::from_general(&self.shape, &test.value);
        Ok(Noted::new(input, test.notes))
    }
}

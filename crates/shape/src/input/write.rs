//! An input as its file.

use std::fmt;

use super::table::{Input, Table};
use crate::model::{FILE, Form, LevelId, Part, Path, Role, VariableId};

/// What comes next in a file. Within a line, one space stands between any two.
pub enum Piece<'a> {
    /// The word that gives the kind of a row of this level.
    Tag(LevelId, &'a str),
    Number(VariableId, i128),
    /// The letters of a word, by their variable.
    Word(VariableId, &'a [i128]),
    LineEnd,
}

impl Input {
    /// Its file: ASCII, with one space between values and LF after each line.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut text, mut digits, mut starts_line) = (Vec::new(), itoa::Buffer::new(), true);
        self.pieces(&mut |piece, _| {
            let ends_line = matches!(piece, Piece::LineEnd);
            if !std::mem::replace(&mut starts_line, ends_line) && !ends_line {
                text.push(b' ');
            }
            match piece {
                Piece::Tag(_, tag) => text.extend_from_slice(tag.as_bytes()),
                Piece::Number(_, value) => text.extend_from_slice(match i64::try_from(value) {
                    Ok(value) => digits.format(value).as_bytes(),
                    Err(_) => digits.format(value).as_bytes(),
                }),
                Piece::Word(_, letters) => text.extend(letters.iter().map(|&letter| letter as u8)),
                Piece::LineEnd => text.push(b'\n'),
            }
        });
        text
    }

    /// The values that the layout calls `name`, in the order of the file, or `None` if it has no
    /// such name. A string `s` gives its letters' ASCII codes, and `|s|` gives its length.
    ///
    /// ```
    /// let shape: castout_shape::Shape = "n\nn lines: s x\nwhere\n1 <= n, x, |s| <= 9\ns in [ab]".parse()?;
    /// let input = shape.read("2  ab 7  b 5".as_bytes())?.value;
    /// assert_eq!(input.values("x"), Some(vec![7, 5]));
    /// assert_eq!(input.values("s"), Some(vec![97, 98, 98]));
    /// assert_eq!(input.values("|s|"), Some(vec![2, 1]));
    /// assert_eq!(input.values("y"), None);
    /// # Ok::<(), castout_shape::Error>(())
    /// ```
    pub fn values(&self, name: &str) -> Option<Vec<i128>> {
        let is_named = |id: VariableId| self.shape.variables[id].name == name;
        (0..self.shape.variables.len()).find(|&id| is_named(id))?;
        let mut values = Vec::new();
        self.pieces(&mut |piece, _| match piece {
            Piece::Number(id, value) if is_named(id) => values.push(value),
            Piece::Word(id, letters) if is_named(id) => values.extend(letters),
            // A word's length is the variable before its letter.
            Piece::Word(id, letters) if is_named(id - 1) => values.push(letters.len() as i128),
            _ => {}
        });
        Some(values)
    }

    /// How many numbers, letters and tags its file has.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.pieces(&mut |piece, _| {
            size += match piece {
                Piece::Tag(..) | Piece::Number(..) => 1,
                Piece::Word(_, letters) => letters.len(),
                Piece::LineEnd => 0,
            }
        });
        size
    }

    /// Visits the pieces of its file in order, each with the path to its row.
    pub(crate) fn pieces(&self, visit: &mut impl FnMut(Piece, &Path)) {
        self.pieces_of(FILE, &self.root, &mut Path::default(), visit);
    }

    fn pieces_of(
        &self,
        id: LevelId,
        table: &Table,
        path: &mut Path,
        visit: &mut impl FnMut(Piece, &Path),
    ) {
        let level = &self.shape.levels[id];
        if level.form == Form::Word {
            return visit(Piece::Word(level.variables[0], &table.columns[0]), path);
        }
        for row in 0..table.len {
            path[level.depth] = row;
            let kind = &level.kinds[table.kind(row)];
            if let Some(tag) = &kind.tag {
                visit(Piece::Tag(id, tag), path);
            }
            for part in &kind.parts {
                match *part {
                    Part::Value(id) => {
                        let variable = &self.shape.variables[id];
                        if variable.role == Role::Number {
                            visit(Piece::Number(id, table.columns[variable.slot][row]), path);
                        }
                    }
                    Part::Level(child) => {
                        let inner = &table.children[self.shape.levels[child].slot][row];
                        self.pieces_of(child, inner, path, visit);
                    }
                    Part::LineEnd => visit(Piece::LineEnd, path),
                }
            }
        }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Input").field(&self.to_string()).finish()
    }
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&String::from_utf8_lossy(&self.to_bytes()))
    }
}

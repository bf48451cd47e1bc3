//! Builds an input in the order of its file, from the words of a reader or a validator.

use super::clean::Run;
use super::source::{BATCH, Progress, WordSource};
use crate::input::{Input, Slot, Table};
use crate::model::{FILE, Form, LevelId, MAX_VALUES, Part, Path, Role, Shape, VariableId};
use crate::text::Place;

/// The most rows that consume no text. Without this limit, one large count in a tiny file could use
/// up the memory.
const MAX_EMPTY_ROWS: usize = 1_000_000;

/// Takes the next values of a variable.
pub type Sink<'a> = &'a mut dyn FnMut(VariableId, &[u64]);

pub struct Builder<'a, S> {
    shape: &'a Shape,
    pub source: S,
    pub progress: Progress,
    /// If set, this receives every number, and the input keeps only the numbers outside lists.
    pub sink: Option<Sink<'a>>,
    /// The value that [`place_of`](Self::place_of) is looking for, and its place once it is found.
    sought: Option<(VariableId, Path)>,
    found: Option<Place>,
    /// The values so far. A letter counts as one, and so does an empty line.
    values: usize,
    empty_rows: usize,
    batch: [u64; BATCH],
}

impl<'a, S: WordSource> Builder<'a, S> {
    pub fn new(shape: &'a Shape, source: S) -> Self {
        let root = Table {
            len: 1,
            ..Table::new(shape, FILE)
        };
        Self {
            shape,
            source,
            progress: Progress {
                input: Input {
                    shape: shape.clone(),
                    root,
                },
                next: Slot::default(),
                last: None,
                starts_line: true,
            },
            sink: None,
            sought: None,
            found: None,
            values: 0,
            empty_rows: 0,
            batch: [0; BATCH],
        }
    }

    /// Takes the whole text. After an error, `progress` tells where it stopped.
    pub fn build(&mut self) -> Result<(), S::Stop> {
        self.row(FILE)?;
        self.source.end_file(&self.progress)
    }

    /// Reads a valid text again to find the place of one value. It gives the text's start if the
    /// value is not there.
    pub fn place_of(mut self, value: (VariableId, Path)) -> Place {
        self.sought = Some(value);
        let found = self.build().ok().and(self.found);
        found.unwrap_or_else(|| Place::in_text(b"", 0..0))
    }

    fn row(&mut self, id: LevelId) -> Result<(), S::Stop> {
        let shape = self.shape;
        let mut kind = 0;
        if shape.levels[id].kinds[0].tag.is_some() {
            self.expect(id, None);
            kind = self.source.kind(&self.progress)?;
            self.took(1)?;
        }
        if shape.levels[id].kinds.len() > 1 {
            self.start_kind(id, kind);
        }
        for part in &shape.levels[id].kinds[kind].parts {
            match *part {
                Part::Value(variable) => {
                    self.expect(id, Some(variable));
                    match shape.variables[variable].role {
                        Role::Length => self.string(variable)?,
                        _ => self.number(variable)?,
                    }
                }
                Part::Level(word) if shape.levels[word].form == Form::Word => {}
                Part::Level(child) => {
                    self.expect(id, None);
                    self.rows(child)?;
                    self.expect(id, None);
                }
                Part::LineEnd => {
                    self.source.end_line(&self.progress)?;
                    if std::mem::replace(&mut self.progress.starts_line, true) {
                        self.count(1)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Records a row's kind, and fills in what that kind lacks.
    fn start_kind(&mut self, id: LevelId, kind: usize) {
        let (shape, table) = (self.shape, self.progress.table(id));
        let (level, lacks) = (&shape.levels[id], |held_by: u64| held_by >> kind & 1 == 0);
        table.kinds.push(kind as u8);
        for (&variable, column) in level.variables.iter().zip(&mut table.columns) {
            column.extend(lacks(shape.variables[variable].held_by).then_some(0));
        }
        for (&child, tables) in level.children.iter().zip(&mut table.children) {
            tables.extend(lacks(shape.levels[child].held_by).then(|| Table::new(shape, child)));
        }
    }

    fn rows(&mut self, id: LevelId) -> Result<(), S::Stop> {
        let (level, len) = (&self.shape.levels[id], self.length(id)?);
        let table = Table {
            len,
            ..Table::new(self.shape, id)
        };
        self.progress.table(level.parent).children[level.slot].push(table);
        let only_variable = match &level.kinds[..] {
            [kind] if kind.tag.is_none() && self.sought.is_none() => match kind.parts[..] {
                [Part::Value(variable)] => Some((variable, Run::Row)),
                [Part::Value(variable), Part::LineEnd] => Some((variable, Run::Column)),
                _ => None,
            },
            _ => None,
        };
        let mut row = 0;
        while row < len {
            let offset = self.source.offset();
            self.progress.next.path[level.depth] = row;
            self.row(id)?;
            row += 1;
            self.empty_rows += usize::from(self.source.offset() == offset);
            if self.empty_rows > MAX_EMPTY_ROWS {
                let problem = format!("the input is past the limit of {MAX_EMPTY_ROWS} empty rows");
                return Err(self.source.refuse(problem));
            }
            while let Some((variable, run)) = only_variable {
                // A batch stops before the limit on values, so that the error points at the first
                // word past it.
                let room = (len - row).min(MAX_VALUES as usize - self.values);
                let room = &mut self.batch[..room.min(BATCH)];
                let taken = self.source.run(&self.progress, variable, run, room);
                if taken == 0 {
                    break;
                }
                match &mut self.sink {
                    Some(sink) => sink(variable, &room[..taken]),
                    None => (self.progress.table(id).columns[0])
                        .extend(room[..taken].iter().map(|&value| i128::from(value))),
                }
                row += taken;
                self.progress.next.path[level.depth] = row - 1;
                self.progress.last = Some(self.progress.next);
                self.count(taken)?;
            }
        }
        Ok(())
    }

    /// How many rows the values so far give a level.
    fn length(&mut self, id: LevelId) -> Result<usize, S::Stop> {
        let (input, path) = (&self.progress.input, &self.progress.next.path);
        let problem = match input.evaluate(&self.shape.levels[id].count, path) {
            Ok(count @ 0..=MAX_VALUES) => return Ok(count as usize),
            Ok(count @ ..0) => format!("a count would be {count}"),
            Ok(_) => too_many_values(),
            Err(_) => "a count is undefined".to_owned(),
        };
        let problem = format!("{}{problem}", input.count_reason_prefix(id, path));
        Err(self.source.refuse(problem))
    }

    fn number(&mut self, id: VariableId) -> Result<(), S::Stop> {
        let variable = &self.shape.variables[id];
        let value = self.source.number(&self.progress, id)?;
        if let Some(sink) = &mut self.sink {
            sink(id, &[value as u64]);
        }
        if self.sink.is_none() || variable.level == FILE {
            self.progress.table(variable.level).columns[variable.slot].push(value);
        }
        self.seek(id);
        self.took(1)
    }

    fn string(&mut self, id: VariableId) -> Result<(), S::Stop> {
        let length = &self.shape.variables[id];
        let word = &self.shape.levels[self.shape.variables[id + 1].level];
        let letters = (self.source).string(&self.progress, length.bounds.low <= 0)?;
        let len = letters.len();
        if (self.values + len) as i128 > MAX_VALUES {
            return Err(self.source.refuse(too_many_values()));
        }
        let letters = Table {
            len,
            columns: vec![letters.iter().map(|&letter| letter.into()).collect()],
            ..Table::default()
        };
        let table = self.progress.table(length.level);
        table.columns[length.slot].push(len as i128);
        table.children[word.slot].push(letters);
        self.seek(id);
        if len > 0 { self.took(len) } else { Ok(()) }
    }

    fn expect(&mut self, level: LevelId, variable: Option<VariableId>) {
        (self.progress.next.level, self.progress.next.variable) = (level, variable);
    }

    fn took(&mut self, values: usize) -> Result<(), S::Stop> {
        (self.progress.last, self.progress.starts_line) = (Some(self.progress.next), false);
        self.count(values)
    }

    fn count(&mut self, values: usize) -> Result<(), S::Stop> {
        self.values += values;
        match self.values as i128 > MAX_VALUES {
            true => Err(self.source.refuse(too_many_values())),
            false => Ok(()),
        }
    }

    /// Records the place of the last word, a value of this variable, if it is the one being looked
    /// for.
    fn seek(&mut self, id: VariableId) {
        let Some((sought, path)) = &self.sought else {
            return;
        };
        let depth = self.shape.levels[self.progress.next.level].depth;
        let span = match self.shape.variables[*sought].role {
            _ if path[..=depth] != self.progress.next.path[..=depth] => return,
            Role::Letter if *sought == id + 1 => path[depth + 1]..path[depth + 1] + 1,
            _ if *sought == id => 0..usize::MAX,
            _ => return,
        };
        self.found = Some(self.source.place(span));
    }
}

fn too_many_values() -> String {
    format!("the input is past the limit of {MAX_VALUES} values")
}

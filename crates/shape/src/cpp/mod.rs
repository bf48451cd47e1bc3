//! A shape's input validator, as a C++ program that needs nothing of castout.
//!
//! The part that is the same for every task mirrors [`crate::input`]. What a user wrote reaches the
//! program only in string literals.

mod expression;

use crate::model::{
    Component, Condition, Constraint, FILE, Form, Graph, Kind, LevelId, Part, Relation,
    Requirement, Role, Shape,
};
use crate::task_file::Subtask;
use expression::{literal, number, value};

const LIBRARY: &str = concat!(
    include_str!("values.cpp"),
    include_str!("input.cpp"),
    include_str!("checks.cpp"),
);

/// The source of an ICPC input validator, in C++17. Each subtask must be a narrowing of `shape`.
///
/// It reads standard input, and exits with 42 for a valid input in the very bytes that castout
/// writes, and otherwise with 43. Each `--subtask S`, from 1, adds that subtask's constraints.
pub fn cpp_validator(shape: &Shape, subtasks: &[Subtask]) -> String {
    let mut out = Writer {
        shape,
        text: LIBRARY.to_owned(),
        indent: 0,
        sets: 0,
    };
    out.line(&format!("const int SUBTASKS = {};\n", subtasks.len()));
    out.declarations();
    out.block("\nvoid read_input()", |out| {
        out.read_row(&shape.levels[FILE].kinds[0]);
    });
    out.block("\nvoid check_task()", |out| {
        shape.constraints.iter().for_each(|it| out.constraint(it));
    });
    out.block(
        "\nvoid check_subtask([[maybe_unused]] int subtask)",
        |out| {
            for (number, subtask) in (1..).zip(subtasks) {
                let further = &subtask.shape.constraints[shape.constraints.len()..];
                out.block(&format!("if (subtask == {number})"), |out| {
                    further.iter().for_each(|it| out.constraint(it));
                });
            }
        },
    );
    out.text
}

struct Writer<'a> {
    shape: &'a Shape,
    text: String,
    indent: usize,
    /// How many sets have been named.
    sets: usize,
}

impl Writer<'_> {
    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "    ".repeat(self.indent));
    }

    fn block(&mut self, head: &str, body: impl FnOnce(&mut Self)) {
        self.line(format!("{head} {{").trim_start_matches(' '));
        self.indent += 1;
        body(self);
        self.indent -= 1;
        self.line("}");
    }

    fn declarations(&mut self) {
        let shape = self.shape;
        self.line("Level level0;");
        for (id, level) in shape.levels.iter().enumerate().skip(1) {
            self.line(&format!("Level level{id}(&level{});", level.parent));
        }
        for (id, variable) in shape.variables.iter().enumerate() {
            let (name, level) = (literal(&variable.name), variable.level);
            let [low, high] = [variable.bounds.low, variable.bounds.high].map(number);
            self.line(&format!(
                "Variable v{id}{{{name}, level{level}, {low}, {high}}};"
            ));
        }
    }

    fn read_row(&mut self, kind: &Kind) {
        for part in &kind.parts {
            match *part {
                Part::Value(id) if self.shape.variables[id].role == Role::Length => {}
                Part::Value(id) => self.line(&format!("read_number(v{id});")),
                Part::Level(level) => self.read_level(level),
                Part::LineEnd => self.line("read_line_end();"),
            }
        }
    }

    fn read_level(&mut self, id: LevelId) {
        let level = &self.shape.levels[id];
        if level.form == Form::Word {
            return self.line(&format!("read_word({});", self.word(id)));
        }
        let count = value(self.shape, &level.count);
        let head = format!("for (NewRows rows(level{id}, {count}); rows.next();)");
        self.block(&head, |out| {
            if level.kinds[0].tag.is_none() {
                return out.read_row(&level.kinds[0]);
            }
            out.line("std::string tag = read_token(\"a tag\");");
            for kind in &level.kinds {
                let tag = literal(kind.tag.as_deref().unwrap_or_default());
                out.block(&format!("if (tag == {tag})"), |out| {
                    out.read_row(kind);
                    out.line("continue;");
                });
            }
            out.line("reject(\"no kind of row starts like this\");");
        });
    }

    /// The variables of a word: its length and its letter.
    fn word(&self, level: LevelId) -> String {
        let letter = self.shape.levels[level].variables[0];
        format!("v{}, v{letter}", letter - 1)
    }

    /// Writes `body` for each row of `level` within the current row of `outer`.
    fn each_row(&mut self, level: LevelId, outer: LevelId, body: impl FnOnce(&mut Self)) {
        let within = self.shape.ancestors(level);
        let mut loops: Vec<_> = (within.take_while(|&level| level != outer && level != FILE))
            .map(|level| format!("for (Rows rows(level{level}); rows.next();)"))
            .collect();
        loops.reverse();
        self.block(&loops.join(" "), body);
    }

    fn constraint(&mut self, constraint: &Constraint) {
        let (scope, words) = (constraint.level, literal(&constraint.text));
        match &constraint.requirement {
            Requirement::Holds(condition) => {
                let line = format!("require({}, {words});", self.condition(condition));
                match scope {
                    FILE => self.line(&line),
                    _ => self.each_row(scope, FILE, |out| out.line(&line)),
                }
            }
            Requirement::Exists(level, conditions) => self.each_row(scope, FILE, |out| {
                let all: Vec<_> =
                    (conditions.iter().map(|it| out.condition(it) + " == 1")).collect();
                out.line("bool found = false;");
                out.each_row(*level, scope, |out| {
                    out.line(&format!("found |= {};", all.join(" && ")));
                });
                out.line(&format!("require(found, {words});"));
            }),
            Requirement::Distinct(tuples) => self.each_row(scope, FILE, |out| {
                out.line("Distinct distinct;");
                for (level, components) in tuples {
                    out.each_row(*level, scope, |out| out.tuple(components));
                }
                out.line(&format!("distinct.check({words});"));
            }),
            Requirement::Graph(graph) => {
                self.each_row(scope, FILE, |out| out.graph(graph, scope, &words));
            }
        }
    }

    /// A set is declared on a line before the one that uses it.
    fn condition(&mut self, condition: &Condition) -> String {
        let shape = self.shape;
        match condition {
            Condition::Compare(left, relation, right) => {
                let function = match relation {
                    Relation::Less => "is_less",
                    Relation::AtMost => "is_at_most",
                    Relation::Equal => "is_equal",
                    Relation::Unequal => "is_unequal",
                };
                let [left, right] = [left, right].map(|side| value(shape, side));
                format!("{function}({left}, {right})")
            }
            Condition::Member(member, set) => {
                self.sets += 1;
                let (id, set) = (self.sets, set.iter().copied().map(number));
                let set = set.collect::<Vec<_>>().join(", ");
                self.line(&format!(
                    "static const std::vector<Int> set{id} = {{{set}}};"
                ));
                format!("is_member({}, set{id})", value(shape, member))
            }
            Condition::Prime(candidate) => format!("is_prime({})", value(shape, candidate)),
        }
    }

    fn tuple(&mut self, components: &[Component]) {
        for component in components {
            self.line(&match component {
                Component::Number(it) => format!("distinct.add_number({});", value(self.shape, it)),
                Component::Word(level) => format!("distinct.add_word({});", self.word(*level)),
            });
        }
        self.line("distinct.end_tuple();");
    }

    fn graph(&mut self, graph: &Graph, scope: LevelId, words: &str) {
        let [[u, v], [first, last]] = [&graph.ends, &graph.vertices]
            .map(|pair| pair.each_ref().map(|it| value(self.shape, it)));
        let properties = [
            (graph.is_tree, " | TREE"),
            (graph.is_simple, " | SIMPLE"),
            (graph.is_connected, " | CONNECTED"),
            (graph.is_dag, " | DAG"),
        ];
        let properties: String = (properties.iter().filter(|it| it.0).map(|it| it.1)).collect();
        self.line("Graph graph;");
        self.each_row(graph.edges, scope, |out| {
            out.line(&format!("graph.add_edge({u}, {v});"));
        });
        self.line(&format!(
            "graph.check({first}, {last}, ANY{properties}, {words});"
        ));
    }
}

//! Numbers, text and expressions in C++. Variable k is called `vk`, and level k is `levelk`.

use crate::model::{Expr, Operator, Shape};

/// C++ has no literal past 64 bits.
pub fn number(value: i128) -> String {
    let sign = if value < 0 { "-" } else { "" };
    match i64::try_from(value.abs()) {
        Ok(_) => value.to_string(),
        Err(_) => format!("{sign}from_digits(\"{}\")", value.abs()),
    }
}

/// A string literal in ASCII. Two question marks could start a trigraph.
pub fn literal(text: &str) -> String {
    let escaped = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", byte as char),
        b' '..=b'~' => (byte as char).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escaped).collect::<String>())
}

pub fn value(shape: &Shape, expression: &Expr) -> String {
    let of = |part: &Expr| value(shape, part);
    match expression {
        Expr::Constant(constant) => number(*constant),
        Expr::Variable(id) => format!("v{id}()"),
        Expr::Item(id, index) => {
            let first = &shape.levels[shape.level_of(*id)].first;
            format!("v{id}.item({}, {})", of(index), of(first))
        }
        Expr::Slice(id, ends) => {
            let index = of(&Expr::Index(shape.level_of(*id)));
            format!("v{id}.slice({index}, {}, {})", of(&ends[0]), of(&ends[1]))
        }
        Expr::Index(level) => format!("level{level}.number({})", of(&shape.levels[*level].first)),
        Expr::Sum(level, term) => format!("sum(level{level}, [] {{ return {}; }})", of(term)),
        Expr::Abs(part) => format!("magnitude({})", of(part)),
        Expr::Binary(operator, parts) => {
            let function = match operator {
                Operator::Add => "add",
                Operator::Subtract => "subtract",
                Operator::Multiply => "multiply",
                Operator::Divide => "divide",
                Operator::Remainder => "modulo",
                Operator::Power => "power",
                Operator::Min => "smaller",
                Operator::Max => "larger",
            };
            format!("{function}({}, {})", of(&parts[0]), of(&parts[1]))
        }
    }
}

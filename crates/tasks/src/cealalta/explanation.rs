//! Explains a query by a shortest path among the residues, and takes the same steps on the numbers.

use castout_core::Result;
use dashu_int::UBig;

use super::moves::Move;
use super::shape::{MODULUS, V, X};
use super::{picture, solver};
use crate::explain::words::{Noun, digits, sample, say, sum};
use crate::explain::{Page, Request};

const STEP: Noun = Noun {
    en: ["step", "steps"],
    ro: ["pas", "pași"],
};

pub(super) fn write(request: &Request, page: &mut Page) -> Result<()> {
    let (locale, values) = (request.locale, request.input.values(V));
    let with_residue = |r: u64| values.iter().copied().filter(move |v| v % MODULUS == r);
    let mut tally = [0; MODULUS as usize];
    for value in values {
        tally[(value % MODULUS) as usize] += 1;
    }
    let residues: Vec<u64> = (0..MODULUS).filter(|&r| tally[r as usize] > 0).collect();
    let steps = solver::steps(residues.iter().copied());
    let table = solver::table(&steps, request.options)?;
    let mut paths = Vec::new();
    for mut at in 0..MODULUS {
        let witness = table.witness(at)?.expect("every residue reaches 0");
        let follow = |step| {
            let next = Move::new(at, step);
            at = next.to;
            next
        };
        paths.push(witness.steps().map(follow).collect::<Vec<_>>());
    }

    page.heading(say!(locale, "Residues modulo 9", "Resturile modulo 9"));
    page.paragraph(say!(
        locale,
        "A number and its digit sum leave the same remainder, or residue, when divided by 9. \
         So the goal is residue 0, and only the residue of a value matters.",
        "Un număr și suma cifrelor sale dau același rest la împărțirea la 9. Așadar, trebuie să \
         ajungem la restul 0, iar pentru fiecare valoare contează doar restul ei."
    ));
    let row = |&r: &u64| {
        let examples = sample(with_residue(r), tally[r as usize], 40, locale);
        vec![r.to_string(), examples]
    };
    let head = locale.pick(["residue", "values"], ["rest", "valori"]);
    page.table(&head, residues.iter().map(row));
    page.paragraph(say!(
        locale,
        "A search backwards from 0, one step at a time, finds the fewest steps for every residue:",
        "Pornind de la 0 și mergând înapoi, pas cu pas, aflăm numărul minim de pași pentru \
         fiecare rest:"
    ));
    let residue_names: Vec<String> = (0..MODULUS).map(|r| r.to_string()).collect();
    let mut head = vec![locale.pick("residue", "rest")];
    head.extend(residue_names.iter().map(String::as_str));
    let mut costs = vec![locale.pick(STEP.en, STEP.ro)[1].to_owned()];
    costs.extend(paths.iter().map(|path| path.len().to_string()));
    page.table(&head, [costs]);

    for index in request.queries.clone() {
        let x = request.input.values(X)[index];
        let start = x % MODULUS;
        let path = &paths[start as usize];
        let length = STEP.count(path.len() as u64, locale);
        page.query_heading(index, x);
        page.paragraph(match path.len() {
            0 => say!(
                locale,
                "{x} has residue 0 already, so it needs no step.",
                "{x} dă deja restul 0, deci nu este nevoie de niciun pas."
            ),
            _ => say!(
                locale,
                "{x} has residue {start}, which is {length} from 0.",
                "{x} dă restul {start}, de la care ajungem la 0 după {length}."
            ),
        });
        let (mut number, mut lines) = (UBig::from(x), Vec::new());
        for &Move {
            sign, operand, to, ..
        } in path
        {
            let value = with_residue(operand)
                .next()
                .expect("a value gave this step");
            let result = if sign == '+' {
                &number + value
            } else {
                &number * value
            };
            let residue = say!(locale, "residue {to}", "rest {to}");
            lines.push(format!("{number} {sign} {value} = {result}  ({residue})"));
            number = result;
        }
        let total = sum(&digits(&number, 10));
        lines.push(say!(locale, "digit sum: {total}", "suma cifrelor: {total}"));
        page.working(lines);
        page.answer(path.len() as u64);
        if !path.is_empty() || index == request.queries.start {
            page.figure(picture::graph(&steps, &paths, start, locale));
        }
    }
    Ok(())
}

//! Explains a query: the residues of the values, the table of counts, and the entry that answers it.

mod counts;
mod picture;
mod sequences;

use castout_core::Result;
use dashu_int::UBig;

use super::shape::{ANSWER_MODULUS, B, N, V, X};
use crate::explain::words::{Noun, VALUE, digits, join, power, sample, say, sum};
use crate::explain::{Page, Request};
use counts::Counts;

/// The most residues to give a row or a column each.
const MAX_RESIDUES: usize = 10;
/// The table of counts has this many lengths, or fewer beside wide counts, and then K − 1 and K.
const FIRST_LENGTHS: u64 = 4;
const WIDE_COUNT: u64 = 100_000;

const SEQUENCE: Noun = Noun {
    en: ["sequence", "sequences"],
    ro: ["secvență", "secvențe"],
};

pub(super) fn write(request: &Request, page: &mut Page) -> Result<()> {
    let counts = Counts::new(request)?;
    let starts = &request.input.values(X)[request.queries.clone()];
    let targets: Vec<usize> = starts.iter().map(|&x| counts.gap(x, 0) as usize).collect();
    residues(request, &counts, page);
    recurrence(request, &counts, page)?;
    if let Some(figure) = picture::sums(&counts, &targets, request.locale)? {
        page.figure(figure);
    }
    (request.queries.clone()).try_for_each(|index| query(request, &counts, index, page))
}

fn residues(request: &Request, counts: &Counts, page: &mut Page) {
    let (locale, values) = (request.locale, request.input.values(V));
    let (base, modulus) = (request.input.number(B), counts.modulus());
    page.heading(say!(
        locale,
        "Residues modulo {modulus}",
        "Resturile modulo {modulus}"
    ));
    page.paragraph(match base {
        2 => say!(
            locale,
            "In base 2 the digit sum must be divisible by 1, and every number is. \
             The only residue is 0, and every sequence is valid.",
            "În baza 2, suma cifrelor trebuie să fie divizibilă cu 1, ceea ce se întâmplă \
             întotdeauna. Singurul rest este 0 și orice secvență este bună."
        ),
        _ => say!(
            locale,
            "A number and its digit sum in base {base} leave the same remainder, or residue, when \
             divided by {modulus}. So the goal is residue 0, and only the residue of a value matters.",
            "Un număr și suma cifrelor sale în baza {base} dau același rest la împărțirea la \
             {modulus}. Așadar, trebuie să ajungem la restul 0, iar pentru fiecare valoare \
             contează doar restul ei."
        ),
    });
    let row = |(residue, count): (u64, u64)| {
        let members = values.iter().copied().filter(|v| v % modulus == residue);
        let members = sample(members, count as usize, 40, locale);
        vec![residue.to_string(), count.to_string(), members]
    };
    let head = locale.pick(
        ["residue", "how many", "values"],
        ["rest", "câte", "valori"],
    );
    page.table(&head, counts.residues().take(MAX_RESIDUES).map(row));
    let distinct = counts.residues().count();
    if distinct > MAX_RESIDUES {
        let hidden = counts.residues().skip(MAX_RESIDUES).map(|(_, count)| count);
        let hidden = VALUE.count(hidden.sum(), locale);
        page.paragraph(say!(
            locale,
            "The table has the first {MAX_RESIDUES} of {distinct} residues, and leaves out {hidden}.",
            "Tabelul cuprinde doar primele {MAX_RESIDUES} resturi din {distinct}, așa că am omis \
             {hidden}."
        ));
    }
    page.figure(picture::values(counts, locale));
}

fn recurrence(request: &Request, counts: &Counts, page: &mut Page) -> Result<()> {
    let (locale, times) = (request.locale, counts.times);
    let power = power(request.input.number(N), times);
    page.heading(say!(locale, "Counting the sums", "Numărarea sumelor"));
    page.paragraph(say!(
        locale,
        "Let W(k, r) count the sequences of k values whose sum has residue r. With no value the sum \
         is 0. Any other sequence is a shorter one and a last value v, so each k follows from the \
         one before:",
        "Notăm cu W(k, r) numărul secvențelor de k valori a căror sumă dă restul r. Secvența vidă \
         are suma 0. Orice altă secvență se obține adăugând o valoare v la sfârșitul uneia mai \
         scurte, de unde rezultă recurența:"
    ));
    page.working([say!(
        locale,
        "W(k, r) = the sum of W(k-1, r-v) over all the values v",
        "W(k, r) = suma numerelor W(k-1, r-v), pentru toate valorile v"
    )]);
    page.paragraph(match counts.total {
        Some(total) => {
            let total = SEQUENCE.count(total, locale);
            say!(
                locale,
                "With K = {times}, that makes {power} = {total} in all.",
                "Pentru K = {times} avem în total {power} = {total}."
            )
        }
        None => say!(
            locale,
            "With K = {times}, the number of sequences is {power}, so every W is taken modulo {ANSWER_MODULUS}.",
            "Pentru K = {times}, numărul secvențelor este {power}, deci calculăm W modulo \
             {ANSWER_MODULUS}."
        ),
    });
    if counts.tally.len() <= MAX_RESIDUES {
        let is_wide = counts.last.iter().any(|&count| count >= WIDE_COUNT);
        let first_lengths = if is_wide { 2 } else { FIRST_LENGTHS };
        let mut lengths: Vec<u64> = (0..times.saturating_sub(1).min(first_lengths)).collect();
        lengths.extend(times.saturating_sub(1)..=times);
        let tables = lengths.iter().map(|&length| counts.after(length));
        let tables = tables.collect::<Result<Vec<_>>>()?;
        let names: Vec<String> = lengths.iter().map(|k| format!("k={k}")).collect();
        let head: Vec<&str> = ["r"]
            .into_iter()
            .chain(names.iter().map(String::as_str))
            .collect();
        let row = |residue: usize| {
            let cells = tables.iter().map(|table| table[residue].to_string());
            [residue.to_string()].into_iter().chain(cells).collect()
        };
        page.table(&head, (0..counts.tally.len()).map(row));
    }
    if times > FIRST_LENGTHS + 1 {
        page.paragraph(say!(
            locale,
            "There is no need to visit every k. Two sequences of length k make one of length 2k, \
             and their residues add, so one convolution doubles k.",
            "Nu este nevoie să trecem prin toate valorile lui k. Două secvențe de lungime k \
             formează una de lungime 2k, iar resturile lor se adună, deci trecem de la k la 2k cu \
             o singură convoluție."
        ));
    }
    Ok(())
}

fn query(request: &Request, counts: &Counts, index: usize, page: &mut Page) -> Result<()> {
    let (locale, x) = (request.locale, request.input.values(X)[index]);
    let (residue, target) = (x % counts.modulus(), counts.gap(x, 0));
    let count = counts.last[target as usize];
    page.query_heading(index, x);
    page.paragraph(say!(
        locale,
        "{x} has residue {residue}, so the sum of the chosen values must have residue {target}.",
        "{x} dă restul {residue}, deci suma valorilor alese trebuie să dea restul {target}."
    ));
    if counts.times == 0 {
        let base = request.input.number(B);
        let total = sum(&digits(&UBig::from(x), base));
        page.paragraph(say!(
            locale,
            "With K = 0 the only sequence is the empty one, which leaves x as it is.",
            "Pentru K = 0, singura secvență este cea vidă, care îl lasă pe x neschimbat."
        ));
        page.working([
            say!(
                locale,
                "digit sum in base {base}: {total}",
                "suma cifrelor în baza {base}: {total}"
            ),
            format!("W(0, {target}) = {count}"),
        ]);
    } else {
        last_value(request, counts, target, page);
        sequences::write(request, counts, (x, target), page)?;
    }
    page.answer(count % ANSWER_MODULUS);
    Ok(())
}

/// The count for `target`, split by the residue of the last value.
fn last_value(request: &Request, counts: &Counts, target: u64, page: &mut Page) {
    let (locale, times) = (request.locale, counts.times);
    let (mut rows, mut terms) = (Vec::new(), Vec::<u128>::new());
    let mut others = None;
    for (residue, values) in counts.residues() {
        let earlier = counts.gap(residue, target);
        let ways = counts.previous[earlier as usize];
        let product = u128::from(values) * u128::from(ways);
        if ways == 0 {
            continue;
        } else if rows.len() == MAX_RESIDUES {
            *others.get_or_insert(0) += product;
            continue;
        }
        terms.push(product);
        rows.push(vec![
            residue.to_string(),
            earlier.to_string(),
            format!("{values} × {ways} = {product}"),
        ]);
    }
    if let Some(others) = others {
        terms.push(others);
        let label = say!(locale, "the others", "celelalte");
        rows.push(vec![label, String::new(), others.to_string()]);
    }
    if rows.is_empty() {
        page.paragraph(say!(
            locale,
            "Whatever the last value is, W is 0 for the residue that the values before it need.",
            "Oricare ar fi ultima valoare, W este 0 pentru restul pe care ar trebui să îl dea \
             suma celorlalte."
        ));
    } else {
        page.paragraph(say!(
            locale,
            "The residue of the last value fixes the residue r of the sum before it:",
            "Restul ultimei valori determină restul r pe care trebuie să îl dea suma celorlalte:"
        ));
        let shorter = times - 1;
        let product = say!(
            locale,
            "values × W({shorter}, r)",
            "valori × W({shorter}, r)"
        );
        page.table(&[locale.pick("last", "ultima"), "r", &product], rows);
    }

    let (total, count) = (terms.iter().sum::<u128>(), counts.last[target as usize]);
    let addition = match terms.len() {
        0 | 1 => total.to_string(),
        _ => format!("{} = {total}", join(&terms, " + ")),
    };
    let relation = if counts.total.is_some() { '=' } else { '≡' };
    let mut lines = vec![format!("W({times}, {target}) {relation} {addition}")];
    if total >= u128::from(ANSWER_MODULUS) {
        lines.push(format!(
            "{total} mod {ANSWER_MODULUS} = {}",
            count % ANSWER_MODULUS
        ));
    }
    page.working(lines);
}

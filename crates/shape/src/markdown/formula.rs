//! A formula for a place that has no TeX.

/// Any other command stays as it is written.
const SYMBOLS: &str = "bmod=mod cdot=· dots=… cdots=… equiv=≡ ge=≥ geq=≥ gt=> in=∈ infty=∞ lceil=⌈ \
    ldots=… le=≤ left= leq=≤ lfloor=⌊ log=log lt=< max=max min=min ne=≠ neq=≠ oplus=⊕ rceil=⌉ \
    rfloor=⌋ right= rightarrow=→ sum=∑ times=× to=→ {={ }=} %=%";

fn symbols() -> impl Iterator<Item = (&'static str, &'static str)> {
    SYMBOLS.split(' ').filter_map(|pair| pair.split_once('='))
}

/// TeX's way to write a sign such as `≤` or `⁵`, which its fonts would drop.
pub fn command(sign: char) -> Option<String> {
    if sign.is_ascii() {
        return None;
    }
    for (mark, digits) in [('^', "⁰¹²³⁴⁵⁶⁷⁸⁹"), ('_', "₀₁₂₃₄₅₆₇₈₉")]
    {
        if let Some(digit) = digits.chars().position(|it| it == sign) {
            return Some(format!("{{}}{mark}{digit}"));
        }
    }
    let (name, _) = symbols().find(|(_, symbol)| symbol.starts_with(sign))?;
    Some(format!("\\{name} "))
}

/// A run of a formula's text, and the `^` or `_` that raises or lowers it, if one does.
pub type Span = (Option<char>, String);

/// The text is not escaped for any markup.
pub fn formula(tex: &str) -> Vec<Span> {
    let text = with_symbols(&tex.replace('-', "−").replace('\n', " "));
    let (mut spans, mut characters) = (Vec::<Span>::new(), text.chars());
    while let Some(character) = characters.next() {
        if !matches!(character, '^' | '_') {
            match spans.last_mut() {
                Some((None, text)) => text.push(character),
                _ => spans.push((None, character.into())),
            }
            continue;
        }
        let mut depth = 1;
        let is_inside = |&character: &char| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth > 0
        };
        let argument: String = match characters.next() {
            Some('{') => characters.by_ref().take_while(is_inside).collect(),
            single => single.into_iter().collect(),
        };
        spans.push((Some(character), argument));
    }
    spans
}

fn with_symbols(mut tex: &str) -> String {
    let mut written = String::new();
    while let Some((before, after)) = tex.split_once('\\') {
        written += before;
        let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        let name;
        (name, tex) = after.split_at(after.ceil_char_boundary(letters.max(1)));
        match symbols().find(|&(known, _)| known == name) {
            Some((_, symbol)) => written += symbol,
            None if matches!(name, " " | "," | ";") => written += " ",
            None => written.extend(["\\", name]),
        }
    }
    written + tex
}

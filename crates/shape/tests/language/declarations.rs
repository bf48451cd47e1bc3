//! Random task files, which use the whole language.

use fastrand::Rng;

/// Parts of a layout, each with its constraints and its values. `@` is the piece's number, so that
/// its names are its own.
const PIECES: &[(&str, &str, &str)] = &[
    ("x@ y@", "LOW <= x@, y@ <= HIGH", "x@ y@"),
    ("a@[1..n]", "LOW <= a@ <= HIGH", "a@"),
    ("a@[0..m-1] z@", "LOW <= a@, z@ <= HIGH", "a@"),
    ("a@[1..n]\nb@[1..n]", "LOW <= a@, b@ <= HIGH", "a@ b@"),
    ("k@ a@[1..k@]", "0 <= k@ <= n; LOW <= a@ <= HIGH", "a@"),
    ("m lines: l@ r@", "1 <= l@ <= r@ <= n", "l@ r@"),
    ("n lines: a@[1..m]", "LOW <= a@ <= HIGH", "a@"),
    ("n lines: c@[i..n]", "i <= c@ <= n", "c@"),
    (
        "m lines: k@ a@[1..k@]",
        "0 <= k@ <= 3; LOW <= a@ <= HIGH",
        "k@ a@",
    ),
    (
        "m lines: 1 k@ x@ | 2 x@ y@ | \"?\"",
        "1 <= k@ <= n; LOW <= x@, y@ <= HIGH",
        "k@ x@ y@",
    ),
    (
        "m lines: \"+\" k@ a@[1..k@] | -1 k@",
        "0 <= k@ <= 2; LOW <= a@ <= HIGH",
        "k@ a@",
    ),
    ("p@[1..n]", "p@ is a permutation", "p@"),
    ("p@[2..n]", "(i, p@) is a tree on 1..n", "p@"),
    ("n-1 lines: u@ v@", "(u@, v@) is a tree on 1..n", "u@ v@"),
    (
        "e@\ne@ lines: u@ v@",
        "e@ <= 9; (u@, v@) is a GRAPH on 1..n",
        "u@ v@",
    ),
    ("s@", "s@ in ALPHABET; 0 <= |s@| <= n", "|s@|"),
    ("n lines: s@", "s@ in ALPHABET; |s@| = m", "|s@|"),
    ("s@[1..m] w@", "s@, w@ in ALPHABET; |s@|, |w@| <= 3", "|s@|"),
    (
        "m times:\n  x@\n  a@[1..2]",
        "LOW <= x@, a@ <= HIGH",
        "x@ a@",
    ),
];

/// `X` and `Y` are values of one piece, `E` is an expression in them, and `C` a constant.
const ON_VALUES: &[&str] = &[
    "X ~ E",
    "E ~ E",
    "X ~ Y",
    "X ~ C",
    "X in {C, C, C}",
    "X is prime",
    "X % 2 = 0",
];
const ON_LISTS: &[&str] = &[
    "X[i] ~ X[i+1]",
    "X[i-1] ~ Y[i]",
    "X[1] ~ C",
    "X[2..n-1] ~ C",
    "X ~ i",
    "X[n+1-i] ~ X[i]",
    "sum X ~ C",
    "sum(X * E) <= C",
    "sum(E) ~ n",
    "2 * X <= sum X",
    "exists X ~ E",
    "exists X % 3 = 0",
    "distinct X",
    "distinct (X, Y)",
    "distinct X, Y",
];
const ON_CASES: &[&str] = &[
    "sum n <= C",
    "sum n * m <= 20",
    "distinct n",
    "exists m ~ C",
];
const EXPRESSIONS: &[&str] = &[
    "X",
    "Y",
    "n",
    "m",
    "C",
    "C",
    "(E + E)",
    "(E - E)",
    "(X * E)",
    "(E / Y)",
    "(E % m)",
    "(X ^ 2)",
    "(2 ^ Y)",
    "min(X, E)",
    "max(E, Y)",
    "abs(E)",
];
const WORDS: &[(&str, &[&str])] = &[
    (
        "GRAPH",
        &[
            "graph",
            "simple graph",
            "connected graph",
            "simple connected graph",
            "dag",
            "simple dag",
        ],
    ),
    ("ALPHABET", &["[a-z]", "[.#]", "[10]", "[(\"\\\\]"]),
    ("LOW", &["0", "1", "1", "-3", "-2^63"]),
    ("HIGH", &["2", "n", "9", "1e9", "2^64 - 1"]),
    ("~", &["<", "<=", "<=", "=", "!=", ">=", ">"]),
    ("C", &["0", "1", "2", "3", "5", "12", "(-1)"]),
];

/// A task file that has inputs, and further constraints for it, which may make no sense or have none.
pub fn declaration(random: &mut Rng) -> (String, Vec<String>) {
    let has_cases = random.u8(..3) == 0;
    let (mut layout, mut further) = ("n m".to_owned(), Vec::new());
    let mut constraints = format!(
        "1 <= n <= {}\n{} <= m <= 6",
        random.u8(2..30),
        random.u8(..2)
    );
    for number in 0..random.usize(1..=3) {
        let &(lines, bounds, values) = random.choice(PIECES).unwrap();
        let repeats = lines.contains(['[', ':']);
        let own = |text: &str| text.replace('@', &number.to_string());
        layout += &format!("\n{}", own(lines));
        constraints += &format!("\n{}", own(&filled(bounds, &[], random)));
        let values: Vec<_> = values.split(' ').collect();
        for _ in 0..2 {
            let forms = match random.u8(..6) {
                0 if has_cases => ON_CASES,
                0..4 if repeats => ON_LISTS,
                _ => ON_VALUES,
            };
            further.push(own(&filled(random.choice(forms).unwrap(), &values, random)));
        }
    }
    if has_cases {
        layout = format!("t\nt times:\n  {}", layout.replace('\n', "\n  "));
        constraints += "\n1 <= t <= 4";
    }
    (format!("{layout}\nwhere\n{constraints}\n"), further)
}

/// `form` with a choice for each of its capitals.
fn filled(form: &str, values: &[&str], random: &mut Rng) -> String {
    let mut text = form.to_owned();
    if !values.is_empty() {
        while text.len() < 40 && text.contains('E') {
            text = text.replacen('E', random.choice(EXPRESSIONS).unwrap(), 1);
        }
        let [x, y] = [(); 2].map(|()| *random.choice(values).unwrap());
        text = text.replace('E', "C").replace('X', x).replace('Y', y);
    }
    for (word, choices) in WORDS {
        while text.contains(word) {
            text = text.replacen(word, random.choice(*choices).unwrap(), 1);
        }
    }
    text
}

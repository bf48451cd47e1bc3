//! Random task files, which use the whole language.

use fastrand::Rng;

/// Parts of a layout. `@` is the piece's number, so that its names are its own.
const PIECES: &[Piece] = &[
    Piece::new("x@ y@", "LOW <= x@, y@ <= HIGH", "x@ y@", false),
    Piece::new("a@[1..n]", "LOW <= a@ <= HIGH", "a@", true),
    Piece::new("a@[0..m-1] z@", "LOW <= a@, z@ <= HIGH", "a@", true),
    Piece::new("a@[1..n]\nb@[1..n]", "LOW <= a@, b@ <= HIGH", "a@ b@", true),
    Piece::new(
        "k@ a@[1..k@]",
        "0 <= k@ <= n; LOW <= a@ <= HIGH",
        "a@",
        true,
    ),
    Piece::new("m lines: l@ r@", "1 <= l@ <= r@ <= n", "l@ r@", true),
    Piece::new("n lines: a@[1..m]", "LOW <= a@ <= HIGH", "a@", true),
    Piece::new("n lines: c@[i..n]", "i <= c@ <= n", "c@", true),
    Piece::new(
        "m lines: k@ a@[1..k@]",
        "0 <= k@ <= 3; LOW <= a@ <= HIGH",
        "k@ a@",
        true,
    ),
    Piece::new(
        "m lines: 1 k@ x@ | 2 x@ y@ | \"?\"",
        "1 <= k@ <= n; LOW <= x@, y@ <= HIGH",
        "k@ x@ y@",
        true,
    ),
    Piece::new(
        "m lines: \"+\" k@ a@[1..k@] | -1 k@",
        "0 <= k@ <= 2; LOW <= a@ <= HIGH",
        "k@ a@",
        true,
    ),
    Piece::new("p@[1..n]", "p@ is a permutation", "p@", true),
    Piece::new("p@[2..n]", "(i, p@) is a tree on 1..n", "p@", true),
    Piece::new(
        "n-1 lines: u@ v@",
        "(u@, v@) is a tree on 1..n",
        "u@ v@",
        true,
    ),
    Piece::new(
        "e@\ne@ lines: u@ v@",
        "e@ <= 9; (u@, v@) is a GRAPH on 1..n",
        "u@ v@",
        true,
    ),
    Piece::new("s@", "s@ in ALPHABET; 0 <= |s@| <= n", "|s@|", false),
    Piece::new("n lines: s@", "s@ in ALPHABET; |s@| = m", "|s@|", true),
    Piece::new(
        "s@[1..m] w@",
        "s@, w@ in ALPHABET; |s@|, |w@| <= 3",
        "|s@|",
        true,
    ),
    Piece::new(
        "m times:\n  x@\n  a@[1..2]",
        "LOW <= x@, a@ <= HIGH",
        "x@ a@",
        true,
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

struct Piece {
    layout: &'static str,
    constraints: &'static str,
    values: &'static str,
    repeats: bool,
}

impl Piece {
    const fn new(
        layout: &'static str,
        constraints: &'static str,
        values: &'static str,
        repeats: bool,
    ) -> Self {
        Self {
            layout,
            constraints,
            values,
            repeats,
        }
    }
}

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
        let piece = random.choice(PIECES).unwrap();
        let own = |text: &str| text.replace('@', &number.to_string());
        layout += &format!("\n{}", own(piece.layout));
        constraints += &format!("\n{}", own(&filled(piece.constraints, &[], random)));
        let values: Vec<_> = piece.values.split(' ').collect();
        for _ in 0..2 {
            let forms = match random.u8(..6) {
                0 if has_cases => ON_CASES,
                0..4 if piece.repeats => ON_LISTS,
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

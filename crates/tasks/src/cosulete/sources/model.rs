// Plays the game: each round looks at each ball once.
use std::fs;

fn main() {
    let text = fs::read_to_string("cosulete.in").unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<u32>().unwrap();

    let (n, q) = (next(), next());
    let mut baskets: Vec<Vec<u32>> = vec![(0..n).map(|_| next()).collect()];

    let mut answers = String::new();
    for _ in 0..q {
        let divisor = next();
        let mut halves: Vec<Vec<u32>> = Vec::new();
        for basket in &baskets {
            let (multiples, others) = basket.iter().partition(|&ball| ball % divisor == 0);
            halves.push(multiples);
            halves.push(others);
        }
        halves.retain(|half| !half.is_empty());
        answers += &format!("{}\n", 2 * baskets.len() - halves.len());
        baskets = halves;
    }
    fs::write("cosulete.out", answers).unwrap();
}

// A number and its digit sum leave the same residue modulo 9, so only residues matter.
use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();

    let mut present = [false; 9];
    for _ in 0..next() {
        present[next() % 9] = true;
    }

    // steps[r] is the fewest steps from residue r to 0. Each round finds paths one step longer.
    // There is always a path: multiply by any v, then add v until 9 divides the number.
    let mut steps = [100; 9];
    steps[0] = 0;
    for _ in 0..8 {
        let before = steps;
        for r in 0..9 {
            for v in (0..9).filter(|&v| present[v]) {
                steps[r] = steps[r].min(before[(r + v) % 9] + 1);
                steps[r] = steps[r].min(before[r * v % 9] + 1);
            }
        }
    }

    let answers: Vec<String> = (0..next()).map(|_| steps[next() % 9].to_string()).collect();
    println!("{}", answers.join(" "));
}

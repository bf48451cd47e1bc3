//! The stored task files with random edits. Nothing panics, and what is generated is valid.

use castout_shape::internal::TaskFile;
use fastrand::Rng;

const WORDS: &str = "0 1 -1 2^64 2^126 1e37 1e18 i n | || ( ) [ ] { } .. , ; : # \" _ ^ * / % - < = != sum min( in is é ² [i+1] [1] _j \n";

/// It with a few words dropped, swapped, copied or replaced.
fn mutant(text: &str, random: &mut Rng) -> String {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let text = lines.collect::<Vec<_>>().join("\n");
    let is_cut = |c: char| !c.is_alphanumeric();
    let parts = text.split_inclusive(is_cut).flat_map(|part| {
        let (word, sign) = part.split_at(part.find(is_cut).unwrap_or(0));
        [word, sign].into_iter().filter(|part| !part.is_empty())
    });
    let (mut parts, words) = (
        parts.collect::<Vec<_>>(),
        WORDS.split(' ').collect::<Vec<_>>(),
    );
    for _ in 0..random.u8(1..4) {
        let [at, other] = [(); 2].map(|()| random.usize(..parts.len()));
        match random.u8(..5) {
            0 => parts[at] = "",
            1 => parts.swap(at, other),
            2 => parts[at] = parts[other],
            3 => parts[at] = random.choice(&words).unwrap(),
            _ => parts.insert(at, random.choice(&words).unwrap()),
        }
    }
    parts.concat()
}

#[test]
fn an_edited_task_file_is_refused_or_works() {
    let (files, mut generated) = (crate::stored::files(), 0);
    for seed in 0..3000 {
        let mut random = Rng::with_seed(seed);
        let text = mutant(&random.choice(&files).unwrap().1, &mut random);
        let shape = match text.parse::<TaskFile>() {
            Ok(task) => task.shape,
            Err(error) => {
                assert!(
                    error.place.is_some() && !error.problem.contains(char::is_control),
                    "{text}"
                );
                continue;
            }
        };
        if let Some(shape) = shape
            && let Ok(input) = shape.generate(seed, 3, 5)
        {
            assert!(shape.validate(&input.to_bytes()).is_ok(), "{text}\n{input}");
            generated += 1;
        }
    }
    assert!(generated > 100, "{generated}");
}

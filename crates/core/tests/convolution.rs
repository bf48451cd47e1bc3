//! Kinds of fault that other convolution libraries have had, on every back end that can run here.

use castout_core::{Backend, Convolver, Error, ExactConvolver, Integer, Options};

const NTT_PRIME: u64 = 998_244_353;

fn each_backend() -> impl Iterator<Item = Options> {
    let available = Backend::ALL.iter().filter(|backend| backend.is_available());
    available.map(|&backend| Options::new().with_backend(backend))
}

#[track_caller]
fn assert_product(modulus: u64, a: &[u64], b: &[u64], expected: &[u64]) {
    for options in each_backend() {
        let backend = options.backend();
        let mut convolver = Convolver::new(modulus).unwrap().with_options(options);
        assert!(
            convolver.linear(a, b).unwrap() == expected,
            "{} by {} modulo {modulus} on {backend}",
            a.len(),
            b.len()
        );
    }
}

#[track_caller]
fn assert_exact_product(a: &[i128], b: &[i128], expected: &[i128]) {
    let [a, b, expected] =
        [a, b, expected].map(|list| list.iter().copied().map(Integer::from).collect::<Vec<_>>());
    for options in each_backend() {
        let backend = options.backend();
        let product = ExactConvolver::new().with_options(options).linear(&a, &b);
        assert!(
            product.unwrap() == expected,
            "{} by {} on {backend}",
            a.len(),
            b.len()
        );
    }
}

/// Random operands of any 64 bits, against the definition.
#[track_caller]
fn assert_schoolbook(modulus: u64, a_len: usize, b_len: usize) {
    let mut rng = fastrand::Rng::with_seed(modulus ^ a_len as u64);
    let [a, b] = [a_len, b_len].map(|len| (0..len).map(|_| rng.u64(..)).collect::<Vec<_>>());
    let mut expected = vec![0; a_len + b_len - 1];
    for (i, &x) in a.iter().enumerate() {
        for (sum, &y) in expected[i..].iter_mut().zip(&b) {
            *sum =
                ((u128::from(x) * u128::from(y) + u128::from(*sum)) % u128::from(modulus)) as u64;
        }
    }
    assert_product(modulus, &a, &b, &expected);
    assert_product(modulus, &b, &a, &expected);
}

/// The square of `len` ones, or of as many minus ones.
fn triangle(len: u64, modulus: u64) -> Vec<u64> {
    (1..2 * len).map(|i| i.min(2 * len - i) % modulus).collect()
}

#[track_caller]
fn assert_square_of_minus_ones(modulus: u64, len: u64) {
    let operand = vec![modulus - 1; len as usize];
    assert_product(modulus, &operand, &operand, &triangle(len, modulus));
}

#[test]
fn a_delayed_reduction_does_not_overflow() {
    for modulus in [
        NTT_PRIME,
        1_000_000_007,
        (1 << 31) - 1,
        1 << 32,
        1 << 63,
        u64::MAX,
    ] {
        (1..=70)
            .chain([257, 4097])
            .for_each(|len| assert_square_of_minus_ones(modulus, len));
    }
}

#[test]
fn a_transform_may_be_as_long_as_its_prime_allows() {
    for (prime, longest) in [(641, 128), (257, 256), (12_289, 4096), (65_537, 65_536)] {
        for len in [longest / 2 - 3, longest / 2, longest / 2 + 1] {
            assert_square_of_minus_ones(prime, len);
        }
    }
}

#[test]
fn a_modulus_needs_no_roots_of_unity_on_either_side_of_any_cut_off() {
    assert_schoolbook(1_000_000_007, 1234, 2345);
    for len in 1..=200 {
        assert_schoolbook(1_000_000_007, len, len);
        assert_schoolbook(1_000_000_007, len, 513);
    }
    for len in [255, 256, 257, 511, 512, 513, 1023, 1024, 1025] {
        assert_schoolbook(1_000_000_007, len, len);
    }
}

#[test]
fn a_product_may_be_longer_than_its_primes_transform() {
    let ones = vec![1; 1 << 23];
    assert_product(NTT_PRIME, &ones, &ones, &triangle(1 << 23, NTT_PRIME));
}

#[test]
fn a_modulus_may_need_all_of_32_bits() {
    for modulus in [(1 << 31) + 1, 3_221_225_473, 4_294_967_291, 4_294_967_295] {
        assert_square_of_minus_ones(modulus, 1);
        assert_square_of_minus_ones(modulus, 3000);
        assert_schoolbook(modulus, 500, 600);
    }
}

#[test]
fn operands_need_not_be_reduced() {
    assert_product(23, &[1], &[32], &[9]);
    for modulus in [1, 2, 23, NTT_PRIME] {
        assert_schoolbook(modulus, 3, 3);
        assert_schoolbook(modulus, 500, 600);
    }
}

#[test]
fn the_shorter_operand_may_come_first() {
    for modulus in [(1 << 63) + 1, u64::MAX - 58, u64::MAX] {
        for (short, long) in [(1, 4), (1, 3000), (40, 3000), (400, 1500)] {
            assert_schoolbook(modulus, short, long);
        }
    }
}

#[test]
fn an_exact_product_keeps_its_signs() {
    for len in [3, 3000] {
        let sign = |i: usize| if i.is_multiple_of(2) { 1 } else { -1 };
        let operand: Vec<i128> = (0..len).map(sign).collect();
        let sizes = triangle(len as u64, u64::MAX).into_iter().enumerate();
        let expected: Vec<i128> = sizes.map(|(i, size)| sign(i) * i128::from(size)).collect();
        assert_exact_product(&operand, &operand, &expected);
    }
}

#[test]
fn an_exact_product_keeps_more_bits_than_a_float() {
    const ODD: i128 = (1 << 53) + 1;
    for (len, other) in [(1, 1), (3000, 1), (3000, ODD)] {
        let sizes = triangle(len as u64, u64::MAX).into_iter();
        let expected: Vec<i128> = sizes.map(|size| i128::from(size) * ODD * other).collect();
        assert_exact_product(&vec![ODD; len], &vec![other; len], &expected);
    }
}

#[test]
fn one_long_coefficient_does_not_price_the_others() {
    let number = |text: &str| text.parse::<Integer>().unwrap();
    let mut convolver = ExactConvolver::new().with_options(Options::new().with_max_memory(4 << 20));
    let mut a = vec![number("1"); 20_000];
    a[0] = number("2^100000");

    let mut wanted = vec![number("0"); 20_000];
    wanted[0] = number("2^100001");
    assert_eq!(
        convolver.cyclic(&a[..1], &[number("2")], 20_000),
        Ok(wanted)
    );

    let mut wanted = vec![number("0"); 20_001];
    wanted[..2].clone_from_slice(&[number("2^100000"), number("1-2^100000")]);
    wanted[20_000] = number("-1");
    assert_eq!(
        convolver.linear(&a, &[1, -1].map(Integer::from)),
        Ok(wanted)
    );

    // Here every coefficient of the result is long.
    let refusal = convolver.linear(&a[..1], &a[1..]);
    assert!(matches!(refusal, Err(Error::TooMuchMemory { .. })));
}

#[test]
fn a_low_power_of_few_terms_is_not_priced_as_a_dense_one() {
    const LEN: usize = 100_000;
    const DEGREES: [usize; 4] = [0, 1, 33_333, 66_673];
    let options = Options::new().with_max_memory(8 << 20);
    let mut convolver = Convolver::new(u64::MAX).unwrap().with_options(options);
    let (mut base, mut cube) = (vec![0; LEN], vec![0; LEN]);
    for i in DEGREES {
        base[i] = 1;
        for j in DEGREES {
            DEGREES.iter().for_each(|k| cube[(i + j + k) % LEN] += 1);
        }
    }
    assert_eq!(convolver.cyclic_power(&base, 3, LEN), Ok(cube));
    let refusal = convolver.cyclic_power(&base, 1000, LEN);
    assert!(matches!(refusal, Err(Error::TooMuchMemory { .. })));
}

#[test]
fn an_impossible_length_is_an_error_under_any_budget() {
    let unlimited = Options::new()
        .with_max_memory(u64::MAX)
        .with_max_time(std::time::Duration::MAX);
    let operands: [&[u64]; 4] = [&[], &[0, 0, 5], &[3, 0, 3], &[7; 300]];
    for options in [Options::new(), unlimited] {
        let mut convolver = Convolver::new(NTT_PRIME)
            .unwrap()
            .with_options(options.clone());
        let mut exact = ExactConvolver::new().with_options(options);
        for len in [0, usize::MAX, usize::MAX / 2 + 1, usize::MAX / 8 + 1] {
            for a in operands {
                assert!(convolver.cyclic(a, a, len).is_err());
                for exponent in [0, 1, 2, NTT_PRIME, u64::MAX] {
                    assert!(convolver.cyclic_power(a, exponent, len).is_err());
                }
                let a: Vec<_> = a.iter().copied().map(Integer::from).collect();
                assert!(exact.cyclic(&a, &a, len).is_err());
            }
        }
    }
}

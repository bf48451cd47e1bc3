//! Questions whose answers others have published. Each test is named for its source.

use crate::run::{Run, castout};

macro_rules! published {
    ($($source:ident: $arguments:literal => $lines:expr;)*) => {$(
        #[test]
        fn $source() {
            let answer = castout($arguments).run().answer();
            assert_eq!(answer.lines().collect::<Vec<_>>(), $lines);
        }
    )*};
}

published! {
    cealaltacusumacifrelor_example:
        "reach --base 10 --from 8,14,67 x+10 x+20 x+5 10x 20x 5x" => ["1", "2", "1"];
    supremacusumacifrelor_example_1:
        "count --base 5 --times 2 --to 0 x+1..3" => ["3"];
    codeforces_1661b:
        "reach --mod 32768 --from 19,32764,10240,49 x+1 2x" => ["14", "4", "4", "15"];
    atcoder_abc077_d_less_one:
        "reach --mod 41 --from 1 x+1 10x:0" => ["4"];
    oeis_a004290_of_7_has_three_more_digits:
        "reach --mod 7 --from 1 10x 10x+1" => ["3"];
    oeis_a004290_of_7_is_1001:
        "reach --mod 7 --from 1 10x 10x+1 --witness" => ["3\t10x*2 10x+1"];
    atcoder_abc186_e_reachable:
        "reach --mod 10 --from 4 x+3" => ["2"];
    atcoder_abc186_e_unreachable:
        "reach --mod 1000 --from 11 x+2" => ["unreachable"];
    codeforces_1141a_reachable:
        "reach --from 120 --to 51840 2x 3x" => ["7"];
    codeforces_1141a_unreachable:
        "reach --from 48 --to 72 2x 3x" => ["unreachable"];
    codeforces_520b_example_1:
        "reach --from 4 --to 6 --within 1..20000 2x x-1" => ["2"];
    codeforces_520b_example_2:
        "reach --from 10 --to 1 --within 1..20000 2x x-1" => ["9"];
    atcoder_abc222_g_less_one:
        "reach --mod 999983 --from 2 10x+2" => ["999981"];
    atcoder_agc044_a_case_4:
        "reach --from 0 --to 29384293847243 2x:454353412 3x:332423423 5x:934923490 x+1 x-1" => ["3821859835"];
    atcoder_agc044_a_case_5:
        "reach --from 0 --to 9e17 2x:332423423 3x:454353412 5x:934923490 x-1..1:987654321" => ["23441258666"];
    codeforces_1105c:
        "count --mod 3 --times 9 --to 0 --answer-mod 1000000007 x+9..99" => ["711426616"];
    codeforces_621e:
        "count --mod 2 --times 2 --to 1 --answer-mod 1000000007 10x+3 10x+1 10x+2" => ["6"];
    atcoder_typical_90_005:
        "count --mod 27 --times 10000 --to 0 --answer-mod 1000000007 10x+1 10x+3..4 10x+6..9" => ["989112238"];
    cses_1725:
        "count --times 2 --to 9..10 --probability --digits 6 x+1..6" => ["0.194444"];
    infoarena_numere6:
        "count --from 1 --times 1000 --to 210 --answer-mod 9973 x 2x 3x 4x 5x 6x 7x 8x 9x" => ["833"];
    cses_1633:
        "count --times any --to 3 x+1..6" => ["4"];
    cses_1636:
        "count --times any --unordered --to 9 x+2 x+3 x+5" => ["3"];
    project_euler_31:
        "count --times any --unordered --to 200 x+1 x+2 x+5 x+10 x+20 x+50 x+100 x+200" => ["73682"];
    atcoder_educational_dp_s:
        "digits 1..30 --sum-mod 4" => ["6"];
    uva_11361:
        "digits 1..1000 --sum-mod 4 --value-mod 4" => ["64"];
    codeforces_1070a:
        "digits 1.. --value-mod 13 --sum 50 --nth 1" => ["699998"];
    codeforces_1070a_none:
        "digits 1.. --value-mod 15 --sum 50 --nth 1" => ["none"];
    project_euler_294_s_of_9:
        "digits 1..10^9-1 --value-mod 23 --sum 23" => ["263626"];
    project_euler_294_s_of_42:
        "digits 1..10^42-1 --value-mod 23 --sum 23" => ["6377168878570056"];
    mathematics_stack_exchange_ten_dice:
        "count --mod 10 --times 10 --to 0 --probability --digits 6 x+1..6" => ["0.099748"];
}

#[test]
fn atcoder_abc135_d() {
    let stage = |digit| match digit {
        '?' => "1 10x+0..9\n".to_owned(),
        _ => format!("1 10x+{digit}\n"),
    };
    let stages: String = "??2??5".chars().map(stage).collect();
    let mut command = castout("count --mod 13 --to 5 --stages -");
    assert_eq!(command.feed(stages).answer(), "768\n");
}

//! The report of `grade`.

messages! {
    note() => "note" | "notă";
    in_groups(tests, groups) => "{tests} in {groups}" | "{tests} în {groups}";
    writes(name) => "writes {name}" | "scrie în {name}";
    checker(name) => "checker {name}" | "verificator {name}";
    by_tokens() => "compared by tokens" | "comparare cuvânt cu cuvânt";
    by_lines() => "compared by lines" | "comparare linie cu linie";
    exactly() => "compared exactly" | "comparare exactă";
    tolerance(error) => "tolerance {error}" | "toleranță {error}";
    ignoring_case() => "ignoring case" | "fără a deosebi literele mari de cele mici";
    and_more(count) => "and {count} more" | "și încă {count}";
    not_programs(names) => "not taken as programs: {names}" | "nu sunt socotite programe: {names}";
    does_not_compile(program) => "{program} does not compile:" | "{program} nu se compilează:";
    interrupted() => "interrupted, so the unfinished programs are not graded"
        | "evaluarea a fost întreruptă, așa că programele neterminate nu au punctaj";

    limits(time, memory) => "Limits: {time}, {memory}" | "Limite: {time}, {memory}";
    examples() => "Examples" | "Exemple";
    subtask(name, score, points) => "Subtask {name}: {score}/{points}" | "Subtaskul {name}: {score}/{points}";
    also_needs(tests) => "also needs {tests} of other subtasks" | "mai cere {tests} din alte subtaskuri";
    and_fails(test) => ", and fails {test}" | " și pică {test}";
    tests() => "Tests" | "Teste";
    tests_worth(points) => "Tests, {points} each" | "Teste, câte {points} fiecare";
    free_points(points) => "Given to every program: {points}" | "Din oficiu: {points}";
    end_of_stderr(test) => "The end of standard error on {test}"
        | "Ultimele mesaje de eroare, la testul {test}";
    total(score, full) => "Score: {score}/{full}" | "Punctaj: {score}/{full}";

    program() => "program" | "program";
    score() => "score" | "punctaj";
    time() => "time" | "timp";
    memory() => "memory" | "memorie";
    verdict() => "verdict" | "verdict";
    on_test(verdict, test) => "{verdict} on {test}" | "{verdict} la testul {test}";

    grades_sheet() => "Grades" | "Punctaje";
    details_sheet() => "Details" | "Detalii";
    subtask_column(number) => "subtask {number}" | "subtaskul {number}";
    test() => "test" | "test";
    subtask_of_test() => "subtask" | "subtask";
    seconds() => "time (s)" | "timp (s)";
    mebibytes() => "memory (MiB)" | "memorie (MiB)";
    detail() => "detail" | "explicație";
}

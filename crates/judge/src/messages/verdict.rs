//! Verdicts, and their reasons.

use castout_shape::internal::Verdict;

use super::message::Message;

pub fn name(verdict: Verdict) -> Message {
    let ro = match verdict {
        Verdict::Accepted => "corect",
        Verdict::WrongAnswer => "răspuns greșit",
        Verdict::WrongLayout => "format greșit",
        Verdict::WrongChannel => "fișiere greșite",
        Verdict::TimeLimit => "timp depășit",
        Verdict::MemoryLimit => "memorie depășită",
        Verdict::RuntimeError => "eroare la rulare",
        Verdict::OutputLimit => "ieșire prea mare",
        Verdict::PartiallyAccepted => "parțial corect",
        _ => return verdict.into(),
    };
    Message {
        en: verdict.to_string(),
        ro: ro.to_owned(),
    }
}

messages! {
    compile_error() => "compile error" | "eroare de compilare";
    not_graded() => "not graded" | "neevaluat";
    skipped() => "skipped" | "sărit";

    number_at(line, place) => "line {line}, number {place}" | "linia {line}, numărul {place}";
    word_at(line, place) => "line {line}, word {place}" | "linia {line}, cuvântul {place}";
    difference(place, expected, got) => "{place}: expected {expected}, got {got}"
        | "{place}: se aștepta {expected}, s-a găsit {got}";
    end_of_output() => "the end of the output" | "sfârșitul ieșirii";
    only_layout(fault) => "the values are right, but {fault}" | "valorile sunt corecte, dar {fault}";
    must_end_with(right, wrong) => "the output must end with \"{right}\", not \"{wrong}\""
        | "ieșirea trebuie să se termine cu \"{right}\", nu cu \"{wrong}\"";
    must_follow(right, wrong) => "must follow \"{right}\", not \"{wrong}\""
        | "trebuie să vină după \"{right}\", nu după \"{wrong}\"";
    must_share_line() => "must be on the same line as the one before"
        | "trebuie să fie pe aceeași linie cu cel dinainte";
    must_start_line() => "must start a new line" | "trebuie să înceapă o linie nouă";
    must_have_space() => "must have a space before it" | "trebuie să aibă un spațiu înainte";
    must_have_no_space() => "must have no space before it" | "nu trebuie să aibă spațiu înainte";
    checker_rejects() => "the checker rejects it" | "verificatorul respinge răspunsul";

    standard_input() => "standard input" | "intrarea standard";
    standard_output() => "standard output" | "ieșirea standard";
    standard_error() => "standard error" | "ieșirea de erori";
    a_file() => "a file" | "un fișier";
    another_file() => "another file" | "alt fișier";
    reads(place) => "reads {place}" | "citește din {place}";
    writes_to(place) => "writes to {place}" | "scrie în {place}";
    wrong_channel(mistake, from, to) => "it {mistake}, but must read {from} and write to {to}"
        | "programul {mistake}, dar trebuie să citească din {from} și să scrie în {to}";
    give_files(read, written) => "; if the task has files, give `--files {read} {written}`"
        | "; dacă problema are fișiere, adaugă `--files {read} {written}`";

    over_time(limit) => "more than {limit} of CPU time" | "peste {limit} de procesor";
    asleep(limit) => "still asleep or waiting after {limit}" | "încă doarme sau așteaptă după {limit}";
    over_memory(limit) => "more than {limit} of memory" | "peste {limit} de memorie";
    over_output(limit, place) => "more than {limit} written to {place}" | "a scris peste {limit} în {place}";
    asked_for_more(limit) => "asked for more than {limit} of memory" | "a cerut peste {limit} de memorie";
    hard_stack_limit(limit, allowed)
        => "the stack overflowed at {limit}, the hard stack limit here (`ulimit -Hs`); a judge allows {allowed}"
        | "stiva s-a umplut la {limit}, limita acestui sistem (`ulimit -Hs`); un evaluator permite {allowed}";
    stack_overflow(allowed) => "the stack overflowed: it needs more than {allowed}"
        | "stiva s-a umplut: are nevoie de peste {allowed}";
    short_of_memory() => "this machine is short of memory" | "acest calculator nu are destulă memorie";
    refused(reason, bytes) => "{reason}: a request for {bytes} was refused"
        | "{reason}: o cerere de {bytes} a fost refuzată";

    exit_status(code) => "exit status {code}" | "cod de ieșire {code}";
    signal(number) => "signal {number}" | "semnalul {number}";
    bad_access() => "a bad memory access" | "acces nepermis la memorie";
    division_by_zero() => "a division by zero" | "împărțire la zero";
    aborted() => "a failed assertion or an uncaught exception" | "o aserțiune falsă sau o excepție netratată";
    may_be_abort(status) => "{status} (on Windows, usually a failed assertion or an uncaught exception)"
        | "{status} (pe Windows, de obicei o aserțiune falsă sau o excepție netratată)";
    full_stack() => "a stack overflow" | "depășirea stivei";
    division_overflow() => "a division whose result does not fit" | "o împărțire al cărei rezultat nu încape";
    damaged_heap() => "a write outside allocated memory, or a second free"
        | "scriere în afara memoriei alocate sau eliberare repetată";
    missing_dll() => "a DLL is missing or is the wrong one; give the source, or link with -static"
        | "un DLL lipsește sau nu este cel potrivit; dă sursa sau compilează cu -static";
    bad_instruction() => "undefined behaviour or an unknown instruction"
        | "comportament nedefinit sau o instrucțiune necunoscută";
}

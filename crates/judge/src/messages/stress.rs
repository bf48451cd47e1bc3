//! The report of `stress`.

messages! {
    no_reference() => "there is no reference, so only crashes and limits are looked for; --reference names a right program"
        | "fără o soluție de referință se caută doar erori la rulare și limite depășite; dă un program corect cu --reference";
    no_reference_beyond_tests()
        => "there is no reference, so beyond the stored tests only crashes and limits are looked for; --reference names a right program"
        | "fără o soluție de referință, în afara testelor existente se caută doar erori la rulare și limite depășite; dă un program corect cu --reference";

    input() => "input" | "intrare";
    expected() => "expected" | "răspunsul corect";
    got() => "got" | "răspunsul programului";
    standard_error() => "standard error" | "mesaje de eroare";
    nothing() => "nothing" | "nimic";
    in_all(lines) => "... ({lines} in all)" | "... ({lines} în total)";
    replay(command) => "replay: {command}" | "reluare: {command}";
    explain(command) => "explain: {command}" | "explicație: {command}";

    minimal() => "This input is locally minimal: no one value can be removed or made a step simpler."
        | "Această intrare este minimă local: nicio valoare nu poate fi scoasă sau simplificată cu un pas.";
    minimal_over_limit()
        => "This input is locally minimal among those that are well over the limit. A slightly smaller one may fail too."
        | "Această intrare este minimă local printre cele care depășesc limita cu mult. Programul poate pica și pe una puțin mai mică.";
    shrinking_stopped(budget, size, from) => "Shrinking stopped after {budget}, at {size} of {from}. --shrink-time allows more."
        | "Micșorarea s-a oprit după {budget}, la {size} din {from}. Cu --shrink-time îi poți da mai mult timp.";
    shrinking_interrupted(size, from) => "Shrinking was interrupted, at {size} of {from}."
        | "Micșorarea a fost întreruptă la {size} din {from}.";
    near_limit() => "The program is close to the limit here, so this input is not shrunk and may pass on another run."
        | "Aici programul este aproape de limită, așa că intrarea nu este micșorată, iar la altă rulare poate să treacă.";
    flaky(failures, runs) => "The program is flaky: its results on this input differ, and {failures} of {runs} failed.\n\
        Look for an uninitialised variable, an index out of range, or a use of the clock."
        | "Programul dă rezultate diferite pe aceeași intrare: a picat la {failures} din {runs}.\n\
        Caută o variabilă neinițializată, un indice în afara tabloului sau o folosire a ceasului.";
    no_shape() => "This input is not shrunk. That needs a task file that lays the input out."
        | "Intrarea nu este micșorată. Pentru asta trebuie un fișier .task care îi descrie formatul.";
    no_answer() => "A smaller input may fail too. To tell, castout needs a --reference that is quick enough for it."
        | "Programul poate pica și pe o intrare mai mică. Ca să afle, castout are nevoie de un --reference destul de rapid.";

    reference_too_slow() => "no crash, and within the limits; the output is not checked, as the reference goes over its limits on this input"
        | "rulează fără erori și în limite; răspunsul nu este verificat, fiindcă soluția de referință își depășește limitele pe această intrare";
    nothing_to_compare() => "no crash, and within the limits; there is no answer to compare with"
        | "rulează fără erori și în limite; nu există un răspuns cu care să fie comparat";
    no_failure(random, tests, values) => "no failure in {random} and {tests}, of up to {values}"
        | "nicio greșeală în {random} și {tests}, cu cel mult {values}";
    all_unchecked() => "; only crashes and limits were looked for"
        | "; s-au căutat doar erori la rulare și limite depășite";
    some_unchecked(values, inputs) => "; answers were compared up to {values}, and in {inputs} only crashes and limits were looked for"
        | "; răspunsurile au fost comparate până la {values}, iar în {inputs} s-au căutat doar erori la rulare și limite depășite";
    as_reference_is_slow() => ", as the reference went over its limits"
        | ", fiindcă soluția de referință și-a depășit limitele";
    rejected(count) => "; the validator rejected {count} more" | "; validatorul a respins încă {count}";
    generator_repeats() => "; the generator mostly repeats itself: see that it takes its seed from its first argument"
        | "; generatorul se repetă aproape mereu: ai grijă să-și ia sămânța (seed) din primul argument";
    cut_short() => "; --search-time cut the search short" | "; --search-time a oprit căutarea mai devreme";
}

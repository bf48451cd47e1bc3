//! Why a program failed.

messages! {
    seen() => "What happened on this input" | "Ce s-a întâmplat pe această intrare";
    seen_on(test) => "What happened on {test}" | "Ce s-a întâmplat la testul {test}";
    certain() => "The cause" | "Cauza";
    suspected() => "Suspected from the source, but not seen to happen"
        | "Bănuieli din citirea sursei, neconfirmate la rulare";
    elsewhere() => "This works here, but not on a judge that runs Linux"
        | "Merge aici, dar nu și pe un evaluator cu Linux";
    on_line(line, words) => "line {line}: {words}" | "linia {line}: {words}";
    caught() => "caught by --sanitize" | "descoperită de --sanitize";

    overflow(sum, kind) => "{sum} overflows: the result does not fit in {kind}"
        | "depășire la {sum}: rezultatul nu încape în {kind}";
    an_int() => "an int" | "int";
    a_long_long() => "a long long" | "long long";
    shift(count, bits) => "a number of {bits} bits cannot be shifted by {count}"
        | "un număr pe {bits} de biți nu poate fi deplasat cu {count}";

    past_the_end(index, array) => "index {index} is past the end of {array}"
        | "indicele {index} trece de sfârșitul {array}";
    before_the_start(index, array) => "index {index} is before the start of {array}"
        | "indicele {index} este înainte de începutul {array}";
    named(array) => "{array}" | "lui {array}";
    an_array() => "an array" | "unui tablou";
    a_vector() => "a vector" | "unui vector";
    a_container() => "a container" | "unui container";
    which_has(elements) => ", which has {elements}" | ", care are {elements}";
    outside_string() => "an index is outside a string" | "un indice iese din șirul de caractere";
    outside_array() => "memory outside an array is read or written"
        | "se citește sau se scrie în afara unui tablou";
    empty_container() => "an element is taken from an empty container, such as a stack or a queue"
        | "se cere un element dintr-un container gol, de exemplu o stivă sau o coadă";
    requirement(condition) => "the library needs `{condition}`, which is false"
        | "biblioteca cere `{condition}`, condiție care nu este îndeplinită";
    freed() => "memory is used after it was freed, as when a vector has grown since"
        | "se folosește memorie deja eliberată, de exemplu după ce un vector a crescut";
    ended_variable() => "a local variable is used after the end of its block"
        | "o variabilă locală este folosită după sfârșitul blocului ei";
    overlap() => "a copy overlaps its own source, which only memmove allows"
        | "sursa și destinația unei copieri se suprapun, ceea ce doar memmove permite";
    crash() => "the program crashed here, on a bad memory access"
        | "programul s-a oprit aici, la un acces nepermis la memorie";
    abort() => "the program was aborted here, as by a failed assertion or an uncaught exception"
        | "programul a fost oprit aici, de exemplu de o aserțiune falsă sau de o excepție netratată";

    no_return() => "this function ended without a `return`; if it has no result, make it `void`"
        | "funcția s-a terminat fără `return`; dacă nu are rezultat, declar-o `void`";
    may_not_return() => "the function may end here without a `return`"
        | "este posibil ca funcția să se termine aici fără `return`";
    unset(variable) => "{variable} may be used before it is given a value"
        | "este posibil ca variabila {variable} să fie folosită neinițializată";
    wrong_format(wanted, given) => "the format asks for `{wanted}`, but is given `{given}`"
        | "formatul cere `{wanted}`, dar primește `{given}`";
    too_few_values() => "the format asks for more values than it is given"
        | "formatul cere mai multe valori decât primește";
    windows_format() => "%I64d works only on Windows; write %lld"
        | "%I64d merge doar pe Windows; scrie %lld";
    wrong_case(written, right) => "it opens {written}, but the file is {right}, and on Linux capitals matter"
        | "programul deschide {written}, dar fișierul se numește {right}, iar Linux deosebește literele mari de cele mici";
    windows_header(header) => "{header} exists only on Windows; remove it, and the calls that need it"
        | "{header} există doar pe Windows; șterge această linie și apelurile care depind de ea";

    out_of_range() => "an index or a value is out of its range"
        | "un indice sau o valoare iese din intervalul permis";
    stack_full() => "the stack overflowed" | "stiva s-a umplut";
    heap_full() => "there is no more memory to allocate" | "nu mai este memorie de alocat";
    arithmetic_overflow() => "a result does not fit in its type" | "un rezultat nu încape în tipul său";
}

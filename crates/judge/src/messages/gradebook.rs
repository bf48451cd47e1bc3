//! The report of `gradebook`.

messages! {
    student() => "student" | "elev";
    total() => "total" | "total";
    task() => "task" | "problemă";
    file() => "file" | "fișier";
    counts() => "counts" | "contează";
    reason() => "reason" | "motiv";
    yes() => "yes" | "da";
    no() => "no" | "nu";
    missing() => "missing" | "lipsă";
    in_doubt() => "missing?" | "lipsă?";
    unreadable() => "unreadable" | "ilizibil";

    several_versions() => "The best of several versions" | "Cea mai bună dintre mai multe versiuni";
    best_of(best, others) => "{best}, over {others}" | "{best}, față de {others}";
    compile_errors() => "Compile errors" | "Erori de compilare";
    wrong_channels() => "Wrong channel" | "Fișiere de intrare sau de ieșire greșite";
    such_as(task, sources, file, mistake) => "{task}, {sources}, such as {file}: {mistake}"
        | "{task}, {sources}, de exemplu {file}: {mistake}";
    left_out() => "Left out" | "Lăsate deoparte";

    no_task() => "neither its name nor its folder names a task"
        | "nici numele, nici dosarul nu arată pentru ce problemă este";
    several_tasks(tasks) => "it names more than one task: {tasks}" | "poate fi pentru mai multe probleme: {tasks}";
    other_task(task) => "it is for {task}, which is not graded here"
        | "este pentru {task}, care nu se evaluează acum";
    foreign_input(file) => "it opens {file}, so it seems to be for another task"
        | "deschide {file}, deci pare să fie pentru altă problemă";
    no_student() => "it names no student" | "nu se vede al cui este";
    other_archive() => "castout reads no archives but zips; replace it with a folder of its files"
        | "castout citește doar arhive zip; înlocuiește-o cu un dosar cu fișierele ei";
    link() => "a link to a folder is not followed" | "legăturile către dosare nu sunt urmate";
    cannot_read(reason) => "cannot be read: {reason}" | "nu se poate citi: {reason}";
    damaged() => "it is damaged, or is no zip" | "arhiva este deteriorată sau nu este un zip";
    needs_password() => "needs a password" | "arhiva are parolă";
    too_deep(zips) => "it is inside {zips} zips" | "se află în {zips} arhive, una în alta";
    too_large(files, mib) => "a student's zip may have {files}, and {mib} MiB of sources and zips"
        | "arhiva unui elev poate avea cel mult {files} și {mib} MiB de surse și arhive";
    not_a_source() => "not a source" | "nu este o sursă";
    not_sources(names) => "not sources: {names}" | "nu sunt surse: {names}";
    copy() => "a copy of a source that is graded" | "copie a unei surse evaluate";
    copies(files) => "copies of sources that are graded: {files}" | "copii ale unor surse evaluate: {files}";
    build_products(files) => "projects, executables and trial runs: {files}"
        | "proiecte, executabile și date de probă: {files}";
}

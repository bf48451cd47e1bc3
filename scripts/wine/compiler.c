// Stands for gcc.exe or g++.exe under Wine, by running the Linux cross compiler named by COMPILER.
//
// Wine starts a Linux program but cannot wait for it, so the result comes back in files. As in GCC 8,
// the arguments and the temporary folder pass through the ANSI code page, which has no `ș`.
#include <stdio.h>
#include <windows.h>

static const char *unix_path(const char *path) {
    char *(*convert)(const WCHAR *) =
        (void *)GetProcAddress(GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
    WCHAR wide[MAX_PATH];
    MultiByteToWideChar(CP_ACP, 0, path, -1, wide, MAX_PATH);
    const char *converted = convert(wide);
    return converted ? converted : path;
}

static void write_word(FILE *script, const char *word) {
    fputs(" '", script);
    for (; *word; word++) {
        *word == '\'' ? fputs("'\\''", script) : fputc(*word, script);
    }
    fputc('\'', script);
}

static void pass_on(const char *name, FILE *to) {
    FILE *from = fopen(name, "rb");
    for (int byte; (byte = getc(from)) != EOF;) putc(byte, to);
    fclose(from);
    remove(name);
}

int main(int count, char **arguments) {
    char temporary[MAX_PATH], own[MAX_PATH + 32];
    const char *folder = unix_path(".");
    GetTempPathA(MAX_PATH, temporary);
    int is_named = GetTempFileNameA(temporary, "cc", 0, own);
    if (!is_named || !CreateDirectoryA(strcat(own, ".d"), NULL) || !SetCurrentDirectoryA(own)) {
        fprintf(stderr, "cannot create a temporary file in %s\n", temporary);
        return 1;
    }

    FILE *script = fopen("script", "wb");
    fputs("(unset TMP TEMP TMPDIR; cd", script);
    write_word(script, folder);
    fputs(" && " COMPILER, script);
    for (int i = 1; i < count; i++) {
        int is_absolute = arguments[i][0] && arguments[i][1] == ':';
        write_word(script, is_absolute ? unix_path(arguments[i]) : arguments[i]);
    }
    fputs(") >out 2>err; echo $? >status; mv status ended\n", script);
    fclose(script);

    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION started;
    char command[] = "sh script";
    if (!CreateProcessA("Z:\\bin\\sh", command, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &started)) {
        fprintf(stderr, "cannot start sh: error %lu\n", GetLastError());
        return 1;
    }
    FILE *ended;
    while (!(ended = fopen("ended", "r"))) Sleep(10);
    int status = 1;
    fscanf(ended, "%d", &status);
    pass_on("out", stdout);
    pass_on("err", stderr);
    return status;
}

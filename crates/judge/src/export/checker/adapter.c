/* This first part was added by castout. Before `main`, it runs the program again with the arguments
   that the task's own checker expects, and gives that checker's reply to the judge. */
#ifndef KNOVA
#define KNOVA 1
#endif
#ifndef ONLINE_JUDGE
#define ONLINE_JUDGE 1
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char adapter_judge[] = "@JUDGE@", adapter_kind[] = "@KIND@", adapter_points[] = "@POINTS@";
/* The CRC-32 of each test's input, and the points that the test is worth. */
static const double adapter_worths[][2] = {@WORTHS@{-1, 0}};
static const char *adapter_command[] = {0, 0, 0, 0, @ARGUMENTS@0};
static const char *adapter_folder = "./";

static int adapter_is(const char *setting, const char *value) { return strcmp(setting, value) == 0; }

static char *adapter_path(const char *name) {
    char *path = (char *)malloc(strlen(adapter_folder) + strlen(name) + 2);
    sprintf(path, "%s/%s", adapter_folder, name);
    return path;
}

/* The start of a file, which is then removed. */
static char *adapter_take(const char *name) {
    char *text = (char *)calloc(4097, 1);
    FILE *file = fopen(adapter_path(name), "rb");
    if (file) {
        text[fread(text, 1, 4096, file)] = 0;
        fclose(file);
        remove(adapter_path(name));
    }
    return text + strspn(text, " \t\r\n");
}

static void adapter_fail(const char *why, const char *message) {
    fprintf(stderr, "the checker %s: %s\n", why, message);
    _exit(1);
}

/* The number that `text` starts with, which it then leaves behind. */
static double adapter_number(char **text) {
    char *start = *text;
    double number = strtod(start, text);
    if (*text == start || !strchr(" \t\r\n", **text)) adapter_fail("gave no number", start);
    *text += strspn(*text, " \t\r\n");
    return number;
}

static double adapter_share(double points, double full, const char *message) {
    if (!(points >= 0 && points <= full * (1 + 1e-9))) adapter_fail("gave a score out of range", message);
    return points >= full * (1 - 1e-9) ? 1 : points / full;
}

/* What the checker's own points are out of. */
static double adapter_full(double points, const char *input) {
    unsigned long crc = 0xffffffff;
    int byte, bit, test = 0;
    FILE *file;
    if (adapter_is(adapter_points, "percent")) return 100;
    if (adapter_is(adapter_points, "share or points") && points <= 1) return 1;
    for (file = fopen(input, "rb"); file && (byte = getc(file)) != EOF;)
        for (crc ^= byte, bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
    while (adapter_worths[test][0] >= 0 && adapter_worths[test][0] != (crc ^ 0xffffffff)) test++;
    return adapter_worths[test][1] > 0 ? adapter_worths[test][1] : points;
}

/* Gives the checker's exit status, or -1. It gets the output with LF for CRLF. */
static int adapter_run(char **argv, FILE *given) {
    const char *output = adapter_path("adapter_output"), **command = adapter_command;
    FILE *copy = fopen(output, "wb");
    int byte, last = EOF, status;
    pid_t child;
    if (!given || !copy) adapter_fail("cannot copy the output", output);
    do {
        byte = getc(given);
        if (last != EOF && !(last == '\r' && byte == '\n')) putc(last, copy);
    } while ((last = byte) != EOF);
    if (fclose(copy) != 0) adapter_fail("cannot copy the output", output);

    command[0] = argv[0], command[1] = argv[1], command[2] = argv[2], command[3] = output;
    if (adapter_is(adapter_kind, "testlib")) command[2] = output, command[3] = argv[2];
    if (adapter_is(adapter_kind, "kilonova-legacy")) command[1] = output, command[3] = argv[1];
    if (adapter_is(adapter_kind, "kattis")) command[3] = adapter_path("");
    if ((child = fork()) == 0) {
        if (freopen(output, "r", stdin) && freopen(adapter_path("adapter_stdout"), "w", stdout) &&
            freopen(adapter_path("adapter_stderr"), "w", stderr) && !setenv("adapter_runs", "", 1))
            execv(argv[0], (char **)command);
        _exit(127);
    }
    if (child < 0 || waitpid(child, &status, 0) < 0) adapter_fail("cannot be started", argv[0]);
    remove(output);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* The share of the test that the output earns. */
static double adapter_ask(char **argv, FILE *given, char **message) {
    int status = adapter_run(argv, given);
    char *said = adapter_take("adapter_stdout");
    double points;
    *message = adapter_take("adapter_stderr");
    if (adapter_is(adapter_kind, "testlib")) {
        if (status == 0 || status == 1 || status == 2 || status == 4 || status == 8) return status == 0;
        if (status == 7) {
            if (strncmp(*message, "points", 6) == 0) *message += 6;
            points = adapter_number(message);
            return points == 0 ? 0 : adapter_share(points, adapter_full(points, argv[1]), *message);
        }
    } else if (adapter_is(adapter_kind, "kattis")) {
        char *score = adapter_take("score.txt"), *multiplier = adapter_take("score_multiplier.txt");
        said = adapter_take("judgemessage.txt");
        if (*said) *message = said;
        if (status == 43 || (status == 42 && !*score && !*multiplier)) return status == 42;
        if (status == 42 && !*score) return adapter_share(adapter_number(&multiplier), 1, *message);
        if (status == 42) {
            points = adapter_number(&score);
            return adapter_share(points, adapter_full(points, argv[1]), *message);
        }
    } else if (status == 0) {
        points = adapter_number(&said);
        if (adapter_is(adapter_kind, "cms")) return adapter_share(points, 1, *message);
        return adapter_share(points, 100, *message = said);
    }
    adapter_fail("failed", *message);
    return 0;
}

__attribute__((constructor(@PRIORITY@))) static void adapter_main(int argc, char **argv) {
    double share, worth = 1;
    char *message;
    FILE *file;
    int index;
    if (getenv("adapter_runs")) return;
    if (argc < 4) adapter_fail("needs three arguments", argv[0]);
    if (adapter_is(adapter_judge, "kilonova")) {
        share = adapter_ask(argv, fopen(argv[3], "rb"), &message);
        printf("%.12g\n", share);
        fputs(message, stderr);
        _exit(fflush(0) != 0);
    }
    adapter_folder = argv[3];
    share = adapter_ask(argv, stdin, &message);
    if (adapter_is(adapter_judge, "pass-fail") && share < 1) share = 0;
    if ((file = fopen(adapter_path("judgemessage.txt"), "w"))) fputs(message, file);
    for (index = 4; index < argc; index++) sscanf(argv[index], "castout_worth=%lf", &worth);
    if (share > 0 && adapter_is(adapter_judge, "scoring") && (file = fopen(adapter_path("score.txt"), "w")))
        fprintf(file, "%.12g\n", share * worth);
    _exit(fflush(0) != 0 ? 1 : share > 0 ? 42 : 43);
}

/* The task's own checker. */

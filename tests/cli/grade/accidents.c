/* A program that has the accident named in the variable ACCIDENT. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int is(const char *name) { return strcmp(getenv("ACCIDENT"), name) == 0; }

static void loop(void) {
    for (volatile unsigned i = 0;; i++) {}
}

static void flood(FILE *stream) {
    static char block[4096];
    for (;;) fwrite(block, 1, sizeof block, stream);
}

static void eat(void) {
    for (;;) {
        volatile char *block = malloc(1 << 20);
        for (int i = 0; i < 1 << 20; i += 4096) block[i] = 1;
    }
}

/* About a kibibyte of stack a level. */
static int recurse(int depth) {
    volatile char frame[1024];
    frame[0] = 0;
    return depth == 0 ? 0 : recurse(depth - 1) + frame[0];
}

/* A child in our group, one in a new session, and a grandchild in yet another. */
static void leave_children(void) {
    int ready[2];
    char byte = 0;
    if (pipe(ready)) exit(1);
    if (fork() == 0) for (;;) pause();
    if (fork() == 0) {
        setsid();
        if (fork() == 0 && (setsid() < 0 || write(ready[1], &byte, 1) != 1)) exit(1);
        for (;;) pause();
    }
    if (read(ready[0], &byte, 1) != 1) exit(1);
}

static void *idle(void *unused) { return unused; }

static void start_threads(void) {
    pthread_t threads[32];
    for (int i = 0; i < 32; i++) if (pthread_create(&threads[i], 0, idle, 0)) exit(1);
    for (int i = 0; i < 32; i++) pthread_join(threads[i], 0);
}

static void touch(size_t mebibytes) {
    volatile char *block = malloc(mebibytes << 20);
    for (size_t i = 0; i < mebibytes << 20; i += 4096) block[i] = 1;
}

/* Four processes, which all live for a moment with 10 MiB that they share, or have each. */
static void multiply(int shares) {
    if (shares) touch(10);
    int is_first = fork() != 0;
    is_first &= fork() != 0;
    if (!shares) touch(10);
    if (!is_first || !shares) pause();
    usleep(100000);
}

__attribute__((noinline)) static int huge_frame(void) {
    volatile char frame[400 << 20];
    frame[0] = 1;
    return frame[0];
}

int main(void) {
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    if (is("loop")) loop();
    if (is("sleep")) sleep(600);
    if (is("stop")) raise(SIGSTOP);
    if (is("stdout")) flood(stdout);
    if (is("stderr")) flood(stderr);
    if (is("file")) flood(fopen("cosulete.out", "w"));
    if (is("stubborn") && signal(SIGXFSZ, SIG_IGN) != SIG_ERR) flood(stdout);
    if (is("memory")) eat();
    if (is("child-memory") && fork() == 0) eat();
    if (is("child-loop") && fork() == 0) loop();
    if (is("child-memory") || is("child-loop")) pause();
    if (is("deep")) return recurse(30000);
    if (is("bottomless")) return recurse(-1);
    if (is("frame")) return huge_frame();
    if (is("malloc")) touch(1 << 28);
    if (is("threads")) start_threads();
    if (is("shared")) multiply(1);
    if (is("separate")) multiply(0);
    if (is("segv")) raise(SIGSEGV);
    if (is("fifo")) mkfifo("cosulete.out", 0600);
    if (is("locked")) mkdir("a", 0700), mkdir("a/b", 0), chmod("a", 0);
    if (is("children") || is("linger")) leave_children();
    if (is("linger")) {
        fclose(fopen(getenv("STARTED"), "w"));
        sleep(600);
    }
    return 0;
}

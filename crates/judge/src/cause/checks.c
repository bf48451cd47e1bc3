/* Hears of a fault from the compiler's checks, writes it to a file, and ends the program.

   It stands in for the runtime of the undefined behaviour sanitizer, which MinGW lacks. It is
   compiled as C or as C++, like the source. The file has three lines, which fault.rs reads:
   the fault's kind and its facts, between tabs; FILE:LINE:COLUMN, where the compiler gave that;
   and the addresses of the calls that led there. */
#define __USE_MINGW_ANSI_STDIO 1
#undef __STRICT_ANSI__
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <unwind.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* What GCC and Clang pass to a handler. */
typedef struct { const char *file; uint32_t line, column; } Place;
typedef struct { uint16_t kind, info; char name[1]; } Type;
typedef struct { Place place; const Type *type, *second_type; } Check;

enum { MAX_CALLS = 40 };
static FILE *out;

#ifdef _WIN32
static char *crash_address;

/* The program may be loaded anywhere, so addresses count from its code, a page past its start. */
static void write_address(char *address) {
    uintptr_t code = (uintptr_t)GetModuleHandleA(0) + 0x1000;
    fprintf(out, "%llx ", (unsigned long long)((uintptr_t)address - code));
}

/* Old MinGW's _Unwind_Backtrace gives only zeros. */
static void write_calls(void) {
    void *returns[MAX_CALLS];
    int i, count = RtlCaptureStackBackTrace(0, MAX_CALLS, returns, 0);
    if (crash_address) write_address(crash_address);
    /* A return address is just past its call. */
    for (i = 0; i < count; i++) write_address((char *)returns[i] - 1);
}
#else
static _Unwind_Reason_Code write_call(struct _Unwind_Context *context, void *unused) {
    static int count;
    int is_exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    /* A return address is just past its call. */
    fprintf(out, "%llx ", (unsigned long long)(address - !is_exact));
    return ++count < MAX_CALLS ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void write_calls(void) { _Unwind_Backtrace(write_call, 0); }
#endif

__attribute__((noreturn)) static void report(const Place *place, const char *format, ...) {
    va_list facts;
    static int is_first = 1;
    if (out && is_first) {
        is_first = 0;
        va_start(facts, format);
        vfprintf(out, format, facts);
        va_end(facts);
        fputc('\n', out);
        if (place) fprintf(out, "%s:%u:%u", place->file, place->line, place->column);
        fputc('\n', out);
        fflush(out);
        write_calls();
        fflush(out);
    }
    _Exit(1);
}

static int bits(const Type *type) { return 1 << (type->info >> 1); }

/* A number that is wider than a pointer comes through one. One of 128 bits is given as `?`. */
static const char *number(const Type *type, void *handle) {
    static char texts[2][24];
    static int turn;
    char *text = texts[turn ^= 1];
    int spare = 64 - bits(type);
    uint64_t value;
    if (type->kind != 0 || spare < 0) return "?";
    value = bits(type) > 8 * (int)sizeof handle ? *(uint64_t *)handle : (uintptr_t)handle;
    if (type->info & 1) sprintf(text, "%lld", (long long)(value << spare) >> spare);
    else sprintf(text, "%llu", (unsigned long long)(value << spare >> spare));
    return text;
}

__attribute__((noreturn)) static void overflow(void *data, void *left, char sign, void *right) {
    const Check *check = (const Check *)data;
    const Type *type = check->type;
    report(&check->place, "overflow\t%s %c %s\t%d", number(type, left), sign, number(type, right), bits(type));
}

void __ubsan_handle_add_overflow_abort(void *data, void *a, void *b) { overflow(data, a, '+', b); }
void __ubsan_handle_sub_overflow_abort(void *data, void *a, void *b) { overflow(data, a, '-', b); }
void __ubsan_handle_mul_overflow_abort(void *data, void *a, void *b) { overflow(data, a, '*', b); }

void __ubsan_handle_negate_overflow_abort(void *data, void *a) {
    const Check *check = (const Check *)data;
    report(&check->place, "overflow\t-(%s)\t%d", number(check->type, a), bits(check->type));
}

void __ubsan_handle_divrem_overflow_abort(void *data, void *a, void *b) {
    const Check *check = (const Check *)data;
    const char *divisor = number(check->type, b);
    if (!strcmp(divisor, "-1")) overflow(data, a, '/', b);
    /* No other fault is likely in 128 bits. */
    report(&check->place, "division");
}

/* Only the count can be wrong. `1 << 31` and `-1 << 1` come here too, and work everywhere. */
void __ubsan_handle_shift_out_of_bounds(void *data, void *a, void *b) {
    const Check *check = (const Check *)data;
    const char *count = number(check->second_type, b);
    if (strtoul(count, 0, 10) >= (unsigned)bits(check->type))
        report(&check->place, "shift\t%s\t%d", count, bits(check->type));
}

void __ubsan_handle_out_of_bounds_abort(void *data, void *index) {
    const Check *check = (const Check *)data;
    report(&check->place, "array\t%s\t%s", number(check->second_type, index), check->type->name);
}

void __ubsan_handle_missing_return(void *data) { report((const Place *)data, "return"); }

void castout_subscript(long long index, long long size, const char *file) {
    report(0, "subscript\t%lld\t%lld\t%s", index, size, file);
}

void castout_assertion(const char *condition, const char *file) {
    report(0, "assertion\t%s\t%s", condition, file);
}

#ifdef CASTOUT_ADDRESSES
const char *__asan_get_report_description(void);
void __asan_on_error(void) { report(0, "address\t%s", __asan_get_report_description()); }
const char *__asan_default_options(void) {
    return "detect_leaks=0:handle_segv=0:alloc_dealloc_mismatch=0:quarantine_size_mb=16";
}
#endif

/* After a stack overflow there is no room to run this, and nothing is reported. */
static void crashed(int number) { report(0, number == SIGABRT ? "abort" : "crash"); }

#ifdef _WIN32
static LONG WINAPI excepted(EXCEPTION_POINTERS *exception) {
    if (exception->ExceptionRecord->ExceptionCode == EXCEPTION_ACCESS_VIOLATION) {
        crash_address = (char *)exception->ExceptionRecord->ExceptionAddress;
        crashed(SIGSEGV);
    }
    return EXCEPTION_CONTINUE_SEARCH;
}
#endif

__attribute__((constructor(101))) static void start(void) {
    /* By the time of a fault, the heap may be too damaged to open a file. */
    static char buffer[4096];
    out = fopen("castout_fault", "wb");
    if (out) setvbuf(out, buffer, _IOFBF, sizeof buffer);
#ifdef _WIN32
    AddVectoredExceptionHandler(0, excepted);
    signal(SIGABRT, crashed);
#else
    /* A source may well have a variable called `signal`. */
    static struct sigaction action;
    action.sa_handler = crashed;
    sigaction(SIGSEGV, &action, 0);
    sigaction(SIGABRT, &action, 0);
#endif
}

#ifdef __cplusplus
}
#endif

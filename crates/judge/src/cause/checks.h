/* Comes before a C++ source, and turns the assertions of GCC's library into reports. Its debug mode
   would give the same facts, but makes a binary search or a heap take linear time. */
#if defined __cplusplus && defined __has_include
#if __has_include(<debug/assertions.h>)

#define _GLIBCXX_ASSERTIONS 1
#include <bits/c++config.h>
#include <debug/assertions.h>

extern "C" void castout_subscript(long long index, long long size, const char *file)
    __attribute__((noreturn));
extern "C" void castout_assertion(const char *condition, const char *file) __attribute__((noreturn));

#undef __glibcxx_assert
#define __glibcxx_assert(...) \
    do { if (!bool(__VA_ARGS__)) castout_assertion(#__VA_ARGS__, __FILE__); } while (false)
#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(index) \
    do { if ((index) >= this->size()) castout_subscript(index, this->size(), __FILE__); } while (false)

#endif
#endif

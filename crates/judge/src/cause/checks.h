/* Comes before a C++ source, and turns the assertions of GCC's library into reports. */
#if defined __cplusplus && defined __has_include
#if __has_include(<debug/macros.h>)

extern "C" void castout_subscript(long long index, long long size, const char *file)
    __attribute__((noreturn));
extern "C" void castout_assertion(const char *condition, const char *file) __attribute__((noreturn));
#define CASTOUT_SUBSCRIPT(index) \
    do { if ((index) >= this->size()) castout_subscript(index, this->size(), __FILE__); } while (false)

#if __has_include(<debug/assertions.h>) && !defined _GLIBCXX_DEBUG
#define _GLIBCXX_ASSERTIONS 1
#include <bits/c++config.h>
#include <debug/assertions.h>
#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript CASTOUT_SUBSCRIPT
#else
/* The debug mode, which the source asks for, or which is all that GCC 5 has. There its other checks
   are dropped, as they make a binary search or a heap take linear time. */
#define _GLIBCXX_DEBUG 1
#include <bits/c++config.h>
#include <debug/macros.h>
#undef _GLIBCXX_DEBUG_VERIFY_AT
#define _GLIBCXX_DEBUG_VERIFY_AT(...)
#undef __glibcxx_check_subscript
#define __glibcxx_check_subscript CASTOUT_SUBSCRIPT
#undef __glibcxx_check_nonempty
#define __glibcxx_check_nonempty() __glibcxx_assert(!this->empty())
#endif

#undef __glibcxx_assert
#define __glibcxx_assert(...) \
    do { if (!bool(__VA_ARGS__)) castout_assertion(#__VA_ARGS__, __FILE__); } while (false)

#endif
#endif

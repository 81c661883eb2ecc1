/* Unicode characters, as C11 and C++20 define them. As for mbrtowc, each byte of the "C" locale
 * stands for the code point with its value. */
#ifndef _UCHAR_H_
#define _UCHAR_H_

#include <sys/_types.h>

#define __need_size_t
#include <stddef.h>

#ifndef _MBSTATE_T
#define _MBSTATE_T
typedef _mbstate_t mbstate_t;
#endif

#if !defined(__cplusplus) || __cplusplus < 201103L
typedef __CHAR16_TYPE__ char16_t;
typedef __CHAR32_TYPE__ char32_t;
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Convert one byte. They give 1, or 0 for a null byte, or (size_t)-2 if the size is 0. */
size_t mbrtoc16(char16_t* __restrict, const char* __restrict, size_t, mbstate_t* __restrict);
size_t mbrtoc32(char32_t* __restrict, const char* __restrict, size_t, mbstate_t* __restrict);

/** Store one byte and give 1. Above U+00FF they give (size_t)-1, with errno set to EILSEQ. */
size_t c16rtomb(char* __restrict, char16_t, mbstate_t* __restrict);
size_t c32rtomb(char* __restrict, char32_t, mbstate_t* __restrict);

#ifdef __cpp_char8_t
/** As mbrtoc32, but a byte above 0x7F makes two units: the next call gives (size_t)-3. */
size_t mbrtoc8(char8_t* __restrict, const char* __restrict, size_t, mbstate_t* __restrict);
/** As c32rtomb, but gives 0 for the first of two units. */
size_t c8rtomb(char* __restrict, char8_t, mbstate_t* __restrict);
#endif

#ifdef __cplusplus
}
#endif

#endif

// std::wcout and its relatives. In a file of their own, they and the facets that they need are
// linked only into a program that names one of them.

#include <ext/stdio_sync_filebuf.h>

#include <istream>
#include <new>
#include <ostream>

// <iostream> declares these as streams. Like the narrow ones, they are never destroyed.
namespace std {
alignas(wistream) char wcin[sizeof(wistream)];
alignas(wostream) char wcout[sizeof(wostream)];
alignas(wostream) char wcerr[sizeof(wostream)];
alignas(wostream) char wclog[sizeof(wostream)];
}  // namespace std

namespace {

using Buffer = __gnu_cxx::stdio_sync_filebuf<wchar_t>;

alignas(Buffer) char buffers[3][sizeof(Buffer)];

// Priorities up to 100 are the library's, so this comes before every constructor of the program.
[[gnu::constructor(90)]] void construct_wide_streams() {
  auto* const errors = new (buffers[2]) Buffer(stderr);
  auto* const output = new (std::wcout) std::wostream(new (buffers[1]) Buffer(stdout));
  (new (std::wcin) std::wistream(new (buffers[0]) Buffer(stdin)))->tie(output);
  new (std::wclog) std::wostream(errors);
  auto* const unbuffered = new (std::wcerr) std::wostream(errors);
  unbuffered->setf(std::ios_base::unitbuf);
  unbuffered->tie(output);
}

}  // namespace

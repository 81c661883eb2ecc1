// Exception specifications, which C++17 has dropped and JSP's programs have.
#pragma once

struct Allowed {};
struct Other {};

// Calls `job`, from which only Allowed and std::bad_exception may come.
void call_with_specification(void (*job)(), void (*on_unexpected)());

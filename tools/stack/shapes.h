// The rough type of a function: for its result and each parameter, a number, a pointer or a class.
#pragma once

#include "stack/routines.h"

namespace hinoki::stack {

/// Takes out of `functions` those that the call cannot be meant for. An app may cast a pointer as
/// it calls it, so only calls that the standard library makes for `std::invoke` or a comparison
/// tell.
void keep_fitting(const Program& program, Address caller, const Call& call, Addresses& functions);

}  // namespace hinoki::stack

#pragma once

#include "page.h"

/// Gives the whole response to an HTTP request, which it builds in `page`.
std::string_view answer(std::string_view request, Page& page);

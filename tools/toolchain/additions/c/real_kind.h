#pragma once

/// The values of __real_reader::kind.
enum RealKind : unsigned char { decimal, hexadecimal, infinite, not_a_number };

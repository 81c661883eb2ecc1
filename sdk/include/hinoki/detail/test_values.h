// How HINOKI_CHECK_EQ compares and prints C++ values. Part of <hinoki/test.h>.
#pragma once

namespace hinoki::detail {

/// Fails the running case. While it lives, the three calls below add to the failure's line.
class TestFailure {
 public:
  TestFailure(const char* file, int line, const char* expression);
  TestFailure(const TestFailure&) = delete;
  TestFailure& operator=(const TestFailure&) = delete;
  ~TestFailure();

 private:
  unsigned saved_mask_;
};

void test_put(const char* text);
void test_put_integer(long long bits, bool is_unsigned);
/// Stops at a null character, or after `size` characters.
void test_put_quoted(const char* text, unsigned long size = ~0UL);

template <class Value>
concept TestNumber = __is_enum(Value) || (!__is_class(Value) && requires(Value one) { one % 2; });

template <class Value>
concept TestAddress = !__is_class(Value) && requires(Value value, const volatile void* address) {
  address = value;
};

template <class Value>
concept TestScalar = TestNumber<Value> || TestAddress<Value>;

template <class Value>
concept TestAtomic = requires(const Value& value) {
  Value::is_always_lock_free;
  value.load();
};

template <class Value>
concept TestOptional = requires(Value value) {
  value.has_value();
  value.reset();
  *value;
};

template <class Value>
concept TestPair = requires {
  typename Value::first_type;
  typename Value::second_type;
};

template <class Value>
concept TestText = requires(const Value& value) {
  typename Value::traits_type;
  test_put_quoted(value.data(), value.size());
};

template <class Element, decltype(sizeof 0) Count>
const Element* test_begin(const Element (&array)[Count]) {
  return array;
}
template <class Element, decltype(sizeof 0) Count>
const Element* test_end(const Element (&array)[Count]) {
  return array + Count;
}
template <class Range>
auto test_begin(const Range& range) -> decltype(range.begin()) {
  return range.begin();
}
template <class Range>
auto test_end(const Range& range) -> decltype(range.end()) {
  return range.end();
}

template <class Value>
concept TestRange = requires(const Value& value) {
  detail::test_begin(value) != detail::test_end(value);
};

template <TestScalar Value>
long long test_bits(const Value& value) {
  if constexpr (TestNumber<Value>) {
    return static_cast<long long>(value);
  } else {
    return reinterpret_cast<unsigned long>(static_cast<const volatile void*>(value));
  }
}

/// Whether bits that look negative stand for a large number.
template <TestScalar Value>
constexpr bool test_is_unsigned() {
  if constexpr (__is_enum(Value)) {
    return test_is_unsigned<__underlying_type(Value)>();
  } else if constexpr (TestNumber<Value>) {
    return 0 < decltype(+Value{})(-1);
  } else {
    return true;
  }
}

template <class Left, class Right>
bool test_same(const Left& left, const Right& right);

/// The index at which two ranges first differ, or -1.
template <class Left, class Right>
long test_mismatch(const Left& left, const Right& right) {
  auto one = detail::test_begin(left);
  auto other = detail::test_begin(right);
  long index = 0;
  for (; one != detail::test_end(left); ++one, ++other, ++index) {
    if (!(other != detail::test_end(right)) || !detail::test_same(*one, *other)) return index;
  }
  return other != detail::test_end(right) ? index : -1;
}

// The language's == would first convert a negative number to the other side's unsigned type.
template <class Left, class Right>
bool test_same(const Left& left, const Right& right) {
  constexpr bool has_operator = requires { left == right; };
  if constexpr (TestScalar<Left> && TestScalar<Right>) {
    const long long bits = test_bits(left);
    return bits == test_bits(right) &&
           (bits >= 0 || test_is_unsigned<Left>() == test_is_unsigned<Right>());
  } else if constexpr (TestAtomic<Left>) {
    return detail::test_same(left.load(), right);
  } else if constexpr (TestOptional<Left> && TestOptional<Right>) {
    return left && right ? detail::test_same(*left, *right) : !left && !right;
  } else if constexpr (TestOptional<Left> && TestNumber<Right>) {
    return left && detail::test_same(*left, right);
  } else if constexpr (TestAtomic<Right> || (TestNumber<Left> && TestOptional<Right>)) {
    return detail::test_same(right, left);
  } else if constexpr (TestPair<Left> && TestPair<Right> && !has_operator) {
    return detail::test_same(left.first, right.first) &&
           detail::test_same(left.second, right.second);
  } else if constexpr (TestRange<Left> && TestRange<Right> && !has_operator) {
    return detail::test_mismatch(left, right) < 0;
  } else {
    return left == right;
  }
}

template <class Value>
concept TestStatus = requires(const Value& value) {
  test_put_integer(value.code(), false);
};

template <class Value>
concept TestPrintable = TestScalar<Value> || TestAtomic<Value> || TestOptional<Value> ||
    TestPair<Value> || TestRange<Value> || TestStatus<Value>;

constexpr long test_elements_shown = 16;

/// `Parent` is the range that holds the value. A JSON value, for one, is a range of itself.
template <class Parent = void, class Value>
void test_print(const Value& value) {
  if constexpr (TestScalar<Value>) {
    test_put_integer(test_bits(value), test_is_unsigned<Value>());
  } else if constexpr (TestText<Value>) {
    test_put_quoted(value.data(), value.size());
  } else if constexpr (TestStatus<Value>) {
    test_put_integer(value.code(), false);
  } else if constexpr (TestAtomic<Value>) {
    detail::test_print(value.load());
  } else if constexpr (TestOptional<Value>) {
    value ? detail::test_print(*value) : test_put("nothing");
  } else if constexpr (TestPair<Value>) {
    test_put("(");
    detail::test_print(value.first);
    test_put(", ");
    detail::test_print(value.second);
    test_put(")");
  } else if constexpr (TestRange<Value> && !__is_same(Value, Parent)) {
    test_put("{");
    long count = 0;
    for (const auto& element : value) {
      if (count != 0) test_put(", ");
      if (count++ == test_elements_shown) return test_put("...}");
      detail::test_print<Value>(element);
    }
    test_put("}");
  } else {
    test_put("?");
  }
}

/// A pointer or an array is shown as the kind of thing that it was compared with.
template <class Value, class Other>
void test_print_beside(const Value& value, const Other& /*other*/) {
  if constexpr (TestText<Other> && requires { test_put_quoted(value); }) {
    test_put_quoted(value);
  } else if constexpr (TestAddress<Value> && TestRange<Value>) {
    const struct {
      const Value& array;
      auto begin() const { return detail::test_begin(array); }
      auto end() const { return detail::test_end(array); }
    } elements{value};
    detail::test_print(elements);
  } else {
    detail::test_print(value);
  }
}

/// Ranges whose elements can be compared. Sets and maps are left out, since some have no order.
template <class Left, class Right>
concept TestSequences = !TestText<Left> && !TestText<Right> && !requires {
  typename Left::key_type;
}
&&requires(const Left& left, const Right& right) {
  *detail::test_begin(left) == *detail::test_begin(right);
};

template <class Actual, class Expected>
void test_print_both(const Actual& actual, const Expected& expected) {
  if constexpr (TestPrintable<Actual> && TestPrintable<Expected>) {
    test_put(" (got ");
    detail::test_print_beside(actual, expected);
    test_put(", expected ");
    detail::test_print_beside(expected, actual);
    if constexpr (TestSequences<Actual, Expected>) {
      if (const long index = detail::test_mismatch(actual, expected); index >= 0) {
        test_put("; they differ at index ");
        test_put_integer(index, false);
      }
    }
    test_put(")");
  }
}

template <class Actual, class Expected>
bool test_equal(const char* file, int line, const char* text, const Actual& actual,
                const Expected& expected) {
  if constexpr (TestScalar<Actual> && TestScalar<Expected>) {
    return hinoki_test_check_integers(
        file, line, text, test_bits(actual), test_bits(expected),
        test_is_unsigned<Actual>() + 2 * test_is_unsigned<Expected>());
  } else {
    if (detail::test_same(actual, expected)) return true;
    const TestFailure failure(file, line, text);
    detail::test_print_both(actual, expected);
    return false;
  }
}

}  // namespace hinoki::detail

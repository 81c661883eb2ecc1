// How long a call may wait: a std::chrono duration, or `forever`.
#pragma once

// Durations and their literals, without the streams and strings that <chrono> brings.
#include <bits/chrono.h>
#include <hinoki/detail/handle.h>

namespace hinoki {

/// The type of `forever`, the limit of a wait that has none.
struct Forever {};
inline constexpr Forever forever{};

/// A duration as the kernel takes it: whole milliseconds, rounded up so that no wait ends early.
/// Zero or less polls. More than the kernel can count (24.8 days) is forever.
class Timeout {
 public:
  HINOKI_INLINE_ constexpr Timeout(Forever) : milliseconds_(TMO_FEVR) {}

  template <class Rep, class Period>
  HINOKI_INLINE_ constexpr Timeout(std::chrono::duration<Rep, Period> duration)
      : milliseconds_(round_up<std::ratio_divide<Period, std::milli>>(duration.count())) {}

  /// For the C calls: milliseconds, TMO_POL or TMO_FEVR.
  HINOKI_INLINE_ constexpr TMO tmo() const { return milliseconds_; }

 private:
  template <class Scale, class Rep>
  HINOKI_INLINE_ static constexpr TMO round_up(Rep count) {
    constexpr TMO longest = INT_MAX;
    if (!(count > 0)) return TMO_POL;
    if constexpr (std::is_floating_point_v<Rep>) {
      const Rep exact = count * Scale::num / Scale::den;
      if (exact >= static_cast<Rep>(longest)) return TMO_FEVR;
      const auto whole = static_cast<TMO>(exact);
      return static_cast<Rep>(whole) < exact || whole == 0 ? whole + 1 : whole;
    } else {
      using Wide = unsigned long long;
      static_assert(Scale::den <= 1'000'000'000, "the unit is finer than picoseconds");
      const auto wide = static_cast<Wide>(count);
      if (wide > Wide{longest} * Scale::den / Scale::num) return TMO_FEVR;
      return static_cast<TMO>((wide * Scale::num + Scale::den - 1) / Scale::den);
    }
  }

  TMO milliseconds_;
};

namespace detail {

/// Makes a kernel call in its untimed or its timed form, as the limit's type demands.
template <auto untimed, auto timed, class Limit, class... Arguments>
HINOKI_INLINE_ inline ER wait(Limit limit, Arguments... arguments) {
  if constexpr (std::is_same_v<Limit, Forever>) {
    return untimed(arguments...);
  } else {
    return timed(arguments..., Timeout(limit).tmo());
  }
}

}  // namespace detail

/// A bare number is refused, since it has no unit.
template <class Value>
concept WaitLimit = std::is_convertible_v<Value, Timeout>;

}  // namespace hinoki

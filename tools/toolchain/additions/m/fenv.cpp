// The floating-point environment of a CPU with no FPU: one rounding mode, and no flags.

#include <fenv.h>

namespace {

constexpr fenv_t only_environment = 0;

int succeed_if_none(int exceptions) { return exceptions == 0 ? 0 : -1; }

}  // namespace

const fenv_t* _fe_dfl_env = &only_environment;

[[gnu::weak]] int fegetround() { return FE_TONEAREST; }
[[gnu::weak]] int fesetround(int mode) { return mode == FE_TONEAREST ? 0 : -1; }

[[gnu::weak]] int feclearexcept(int exceptions) { return succeed_if_none(exceptions); }
[[gnu::weak]] int feraiseexcept(int exceptions) { return succeed_if_none(exceptions); }
[[gnu::weak]] int fetestexcept(int /*exceptions*/) { return 0; }

[[gnu::weak]] int fegetexceptflag(fexcept_t* flags, int exceptions) {
  *flags = 0;
  return succeed_if_none(exceptions);
}

[[gnu::weak]] int fesetexceptflag(const fexcept_t* /*flags*/, int exceptions) {
  return succeed_if_none(exceptions);
}

[[gnu::weak]] int fegetenv(fenv_t* environment) {
  *environment = only_environment;
  return 0;
}

[[gnu::weak]] int feholdexcept(fenv_t* environment) { return fegetenv(environment); }
[[gnu::weak]] int fesetenv(const fenv_t* /*environment*/) { return 0; }
[[gnu::weak]] int feupdateenv(const fenv_t* /*environment*/) { return 0; }

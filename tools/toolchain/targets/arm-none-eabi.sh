# shellcheck shell=bash disable=SC2034
cpu_flags='-mcpu=cortex-m0 -mthumb'
compiler_options=(--with-cpu=cortex-m0 --with-mode=thumb --with-float=soft)
# The runtime serves this CPU's own thread-local storage. These flags come last, so this one wins.
host_flags+=(--enable-tls)
# Debian 12 has this compiler ready made. Each package is given with the start of its version.
debian_compiler=(gcc-arm-none-eabi=15:12.2.rel1- binutils-arm-none-eabi=2.40-)

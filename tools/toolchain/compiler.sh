# shellcheck shell=bash disable=SC2154
# Builds binutils and GCC for $target into $stage. Comments are not part of the cache key.

# -O1 without debug information is the quickest way to a compiler that is itself quick.
host_flags=(CFLAGS=-O1 CXXFLAGS=-O1 CFLAGS_FOR_BUILD=-O0 CXXFLAGS_FOR_BUILD=-O0 MAKEINFO=true)

unpack_compiler_sources() {
  in_parallel unpack_binutils unpack_gcc
  apply_patches gcc-source compiler
  [[ ! -d $recipe/patches/$target ]] || apply_patches gcc-source "$target"
}

unpack_binutils() {
  unpack binutils binutils-source --exclude='*/testsuite/*/*'
  apply_patches binutils-source binutils
}

build_binutils() {
  configure_in binutils ../binutils-source --target="$target" --prefix="$stage" \
    --with-system-zlib --without-debuginfod --without-zstd --without-msgpack --enable-plugins \
    --enable-deterministic-archives --disable-{nls,werror,gprof,gprofng,gold,libctf} \
    --disable-dependency-tracking "${host_flags[@]}"
  make -C binutils MAKEINFO=true all-gas all-ld all-binutils
  make -C binutils MAKEINFO=true install-strip-{gas,ld,binutils}
}

# These parts do not need the assembler, so they fill the gaps that binutils' configure leaves.
build_gcc_support() {
  configure_in gcc ../gcc-source --target="$target" --prefix="$stage" "${compiler_options[@]}" \
    --enable-languages=c,c++,lto --with-newlib --without-headers --with-system-zlib \
    --without-{isl,zstd} --with-gnu-{as,ld} --enable-__cxa_atexit --with-pkgversion=Hinoki \
    --disable-{multilib,nls,shared,threads,tls,plugin,analyzer,gcov,libcc1,werror} \
    "${host_flags[@]}"
  make -C gcc MAKEINFO=true all-{libcpp,libcody,libdecnumber,libbacktrace,lto-plugin} \
    all-build-{libcpp,libiberty,fixincludes} all-fixincludes
}

build_tools() {
  in_parallel build_binutils build_gcc_support
}

build_gcc() {
  # LIMITS_H_TEST chains GCC's limits.h to newlib's, which is not installed yet.
  make -C gcc MAKEINFO=true LIMITS_H_TEST=true all-gcc
  make -C gcc MAKEINFO=true LIMITS_H_TEST=true install-strip-{gcc,lto-plugin}
  rm -rf "$stage/bin/$target-lto-dump" "$stage/share"
  # libgcc is built later, with the libraries, and needs these from the compiler's build tree.
  mkdir -p "$stage/libgcc-inputs"
  cp gcc/gcc/{*.h,libgcc.mvars} "$stage/libgcc-inputs"
}

build_compiler() {
  # GCC's configure must find the new assembler and linker to learn what they support.
  local -x PATH=$stage/bin:$PATH
  step 'unpacking binutils and GCC' unpack_compiler_sources
  step 'building binutils (about 2 minutes)' build_tools
  step 'building GCC (about 7 minutes)' build_gcc
}

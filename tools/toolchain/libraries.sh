# shellcheck shell=bash disable=SC2154
# Builds newlib, libgcc and libstdc++ with our thread model into $stage:
#   lib/          archives and crt objects
#   python/       GDB's printers for the C++ library
#   include/c++/, include/gcc/, include/c/   searched in this order, with -nostdinc
# The folder additions/ has our own parts of them: headers, and sources by library.

# -g1 gives backtraces through the libraries without slowing every link.
library_flags() {
  echo "$cpu_flags -g1 -ffunction-sections -fdata-sections -ffile-prefix-map=$work/="
}

c_headers() {
  echo "-nostdinc -isystem $stage/include/gcc -isystem $stage/include/c"
}

unpack_library_sources() {
  in_parallel unpack_gcc unpack_newlib
  apply_patches gcc-source libraries
  cp "$recipe/gthr-hinoki.h" gcc-source/libgcc/config/
  cp -r "$recipe/additions/include/." newlib-source/newlib/libc/include
  # Emptied rather than removed, since the makefiles name them.
  # shellcheck disable=SC2046
  truncate --no-create --size=0 $(cat "$recipe/additions/replaced.txt")
}

# add_own_sources LIBRARY [FLAGS]
add_own_sources() {
  local library=$1 source
  shift
  mkdir -p "additions/$library"
  for source in "$recipe/additions/$library"/*.cpp; do
    # shellcheck disable=SC2046
    "$target-gcc" -std=gnu++20 -Os -Wall -Wextra -Werror "$@" $(library_flags) $(c_headers) \
      -ffile-prefix-map="$recipe/=" -c "$source" -o "additions/$library/own-${source##*/}.o"
  done
  "$target-ar" rs "$stage/lib/lib$library.a" "additions/$library"/*.o
}

unpack_newlib() {
  unpack newlib newlib-source
  apply_patches newlib-source newlib
}

copy_compiler_headers() {
  mkdir -p "$stage/include/gcc" "$stage/lib"
  cp "$("$target-gcc" -print-file-name=include)"/*.h "$stage/include/gcc"
  # Debian's compiler was built for no C library, so its own forms of these do not lead to newlib's.
  cp gcc-source/gcc/ginclude/stdint-gcc.h "$stage/include/gcc"
  cp gcc-source/gcc/ginclude/stdint-wrap.h "$stage/include/gcc/stdint.h"
  cp gcc-source/gcc/gsyslimits.h "$stage/include/gcc/syslimits.h"
  # GCC 12 gives LLONG_MAX only to C.
  sed 's/^#if defined (__STDC_VERSION__) && .* 199901L$/& || defined __cplusplus/' \
    gcc-source/gcc/{limitx,glimits,limity}.h >"$stage/include/gcc/limits.h"
  # The same cure as atomic-flag.patch, for C.
  sed -i 's/__atomic_test_and_set ((PTR), /__atomic_exchange_n (\&(PTR)->__val, 1, /' \
    "$stage/include/gcc/stdatomic.h"
}

# With reent-check-verify, <stdio.h> would include <assert.h> and so replace JSP's assert.
configure_newlib() {
  configure_in newlib ../newlib-source/newlib --host="$target" --target="$target" \
    --build="$(gcc-source/config.guess)" --prefix="$work/newlib-install" --with-cross-host=yes \
    --disable-{multilib,newlib-supplied-syscalls,newlib-unbuf-stream-opt} \
    --disable-newlib-{fseek-optimization,wide-orient,atexit-dynamic-alloc,reent-check-verify} \
    --enable-newlib-{reent-small,retargetable-locking,nano-malloc,global-atexit} \
    --enable-newlib-{global-stdio-streams,io-long-long,io-c99-formats} \
    CC="$target-gcc -isystem $work/newlib/targ-include -isystem $work/newlib-source/newlib/libc/include" \
    CFLAGS="-Os $(library_flags)" CCASFLAGS="$(library_flags)" \
    AR="$target-ar" AS="$target-as" RANLIB="$target-ranlib" READELF="$target-readelf"
}

# libstdc++'s configure is slow and serial, and needs only the headers: install them first.
install_c_headers() {
  copy_compiler_headers
  configure_newlib
  make -C newlib stmp-targ-include
  mkdir -p "$stage/include/c"
  cp -r newlib-source/newlib/libc/include/. newlib/targ-include/. "$stage/include/c"
}

build_newlib() {
  # Built for size, memcpy and memset move single bytes, and every throw calls both.
  make -C newlib/libc/string CFLAGS="-O2 $(library_flags)"
  make -C newlib/libc/machine CFLAGS="-O2 $(library_flags)"
  # C++ lets an exception pass through qsort and bsearch.
  make -C newlib/libc/search CFLAGS="-Os -fexceptions $(library_flags)"
  make -C newlib MAKEINFO=true
  cp newlib/lib{c,m}.a "$stage/lib"
  add_own_sources c -fno-exceptions -fno-builtin
  add_own_sources m -fno-exceptions -fno-builtin
}

build_libgcc() {
  if [[ ! -d $compiler/libgcc-inputs ]]; then
    # Debian's Arm compiler brings a libgcc, which serves as it is.
    local file
    for file in libgcc.a crt{i,n,begin,end}.o; do
      # shellcheck disable=SC2086
      cp "$("$target-gcc" $cpu_flags -print-file-name=$file)" "$stage/lib"
    done
    return
  fi
  mkdir -p libgcc/gcc
  cp -p "$compiler"/libgcc-inputs/* libgcc/gcc
  configure_in "libgcc/$target/libgcc" "$work/gcc-source/libgcc" --host="$target" \
    --target="$target" --build="$(gcc-source/config.guess)" --with-target-subdir="$target" \
    --with-cross-host=yes --with-newlib --disable-{multilib,shared,tls,gcov} \
    CC="$target-gcc $cpu_flags $(c_headers)" CFLAGS="-O2 $(library_flags)"
  # The runtime has an unwinder and thread-local storage of its own.
  make -C "libgcc/$target/libgcc" LIBGCC2_DEBUG_CFLAGS= LIB2ADDEH= libgcc.a crt{i,n,begin,end}.o
  cp "libgcc/$target/libgcc"/{libgcc.a,crt{i,n,begin,end}.o} "$stage/lib"
  cp "libgcc/$target/libgcc/unwind.h" "$stage/include/gcc"
}

configure_libstdcxx() {
  # The gthreads check looks for the header in a libgcc folder beside the build folder.
  mkdir -p cxx/libgcc
  cp "$recipe/gthr-hinoki.h" cxx/libgcc/gthr-default.h
  # A link that always fails makes configure use its built-in answers for newlib on every target.
  configure_in cxx/libstdc++-v3 "$work/gcc-source/libstdc++-v3" --host="$target" \
    --target="$target" --build="$(gcc-source/config.guess)" --with-cross-host=yes --with-newlib \
    --with-target-subdir="$target" \
    --prefix="$work/cxx-install" --with-gxx-include-dir="$stage/include/c++" \
    --with-libstdcxx-lock-policy=atomic --enable-libstdcxx-threads \
    --disable-{multilib,shared,nls,tls} --disable-libstdcxx-{pch,verbose,filesystem-ts} \
    CC="$target-gcc $cpu_flags $(c_headers)" CXX="$target-gcc $cpu_flags $(c_headers)" \
    CFLAGS="-Os $(library_flags)" CXXFLAGS="-Os $(library_flags)" LDFLAGS=-lno-such-library
}

build_c_libraries() {
  in_parallel build_newlib build_libgcc configure_libstdcxx
}

build_libstdcxx() {
  local build=cxx/libstdc++-v3
  make -C $build/include
  # The exception machinery is small and hot.
  make -C $build/libsupc++ LDFLAGS= CXXFLAGS="-O2 $(library_flags)"
  make -C $build/src LDFLAGS=
  make -C $build/include install
  make -C $build/libsupc++ install-data
  cp -r "$stage/include/c++/$target/." "$stage/include/c++"
  rm -r "${stage:?}/include/c++/$target"
  cp $build/src/.libs/libstdc++.a "$stage/lib"
  add_own_sources stdc++ -Wno-prio-ctor-dtor -isystem "$stage/include/c++"
  # The runtime allocates exceptions and keeps them per task, so it needs their layout.
  cp gcc-source/libstdc++-v3/libsupc++/unwind-cxx.h "$stage/include/c++/bits"
  mkdir -p "$stage/python"
  cp -r gcc-source/libstdc++-v3/python/libstdcxx "$stage/python"
}

build_libraries() {
  # Much of the time goes to configure and libtool, which dash runs faster than bash.
  local -x CONFIG_SHELL=/bin/sh
  step 'unpacking the libraries' unpack_library_sources
  step 'configuring newlib' install_c_headers
  step 'building newlib and libgcc (about a minute)' build_c_libraries
  step 'building libstdc++ (about a minute)' build_libstdcxx
}

# shellcheck shell=bash disable=SC2034
release=newlib-3.3.0
upstream_url=https://sourceware.org/pub/newlib/newlib-3.3.0.tar.gz
upstream_sha256=58dd9e3eaedf519360d92d84205c3deef0b3fc286685d1c562e245914ef72c66
debian_package=newlib-source
debian_file=usr/src/newlib/newlib-3.3.0.tar.xz
debian_sha256=c6f3a88b9d93420904241b231ca8647303be3bfb3cfef6adc8d1ea9207291033

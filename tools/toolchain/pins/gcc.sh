# shellcheck shell=bash disable=SC2034
release=gcc-12.2.0
upstream_url=https://ftp.gnu.org/gnu/gcc/gcc-12.2.0/gcc-12.2.0.tar.xz
upstream_sha256=e549cf9cf3594a00e27b6589d4322d70e0720cdd213f39beb4181e06926230ff
debian_package=gcc-12-source
debian_file=usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz
debian_sha256=50c63ff82919323c25fbbb4a9eae259edc974118a0fb30c905190cb782ec11c2

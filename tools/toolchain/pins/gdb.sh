# shellcheck shell=bash disable=SC2034
release=gdb-13.1
upstream_url=https://ftp.gnu.org/gnu/gdb/gdb-13.1.tar.xz
upstream_sha256=115ad5c18d69a6be2ab15882d365dda2a2211c14f480b3502c6eba576e2e95a0
debian_package=gdb-source
debian_file=usr/src/gdb.tar.xz
debian_sha256=9d3e1285115de0ec7788c63428b9db6b806a91ec9849db6b6370047cff3b482d

# shellcheck shell=bash disable=SC2034
release=binutils-2.40
upstream_url=https://ftp.gnu.org/gnu/binutils/binutils-2.40.tar.xz
upstream_sha256=0f8a4c272d7f17f369ded10a4aca28b8e304828e95526da482b0ccc4dfc9d8e1
debian_package=binutils-source
debian_file=usr/src/binutils/binutils-2.40.tar.xz
debian_sha256=797fbf86910eec8dec1e2815ab3e92b98b9cd8c9ab1a57b216cc97dd90b4df9f

# shellcheck shell=bash disable=SC2034
release=lwip-2.1.3
# Its makers publish only a zip file, so every host takes Debian's tarball.
debian_source=lwip
debian_file=lwip_2.1.3+dfsg1.orig.tar.xz
debian_sha256=0a8276d09fc4e97bbba2f953d74af2388fc2195ea156be9d7589e297a68fde24
upstream_url=https://deb.debian.org/debian/pool/main/l/lwip/$debian_file
upstream_sha256=$debian_sha256

# shellcheck shell=bash disable=SC2154
# Fetches, unpacks and patches the sources that pins/ names, each with its checksums.

# shellcheck source=/dev/null
source "$recipe/debian.sh"

checksum_of() {
  [[ ! -f $1 ]] || sha256sum <"$1" | cut -d ' ' -f 1
}

is_pinned() {
  local sum
  sum=$(checksum_of "$1")
  [[ $sum == "$upstream_sha256" || $sum == "$debian_sha256" ]]
}

# The user's own tarball is taken as it is, since it may be packed in another way.
find_offline() {
  local found
  for found in "$HINOKI_SOURCES"/{"$release","${release/-/_}"}*.tar.*z; do
    [[ -f $found ]] || continue
    is_pinned "$found" ||
      printf 'hinoki: warning: %s does not have the checksum of %s\n' "$found" "$upstream_url" >&2
    printf '%s\n' "$found"
    return
  done
  fail "HINOKI_SOURCES has no tarball of $release. Put $upstream_url in $HINOKI_SOURCES."
}

# fetch_from_debian TARBALL
fetch_from_debian() {
  local folder=$1.debian
  rm -rf "$folder"
  if [[ -n $debian_package ]]; then
    debian_download "$folder" deb "$debian_package" || return
    dpkg-deb --fsys-tarfile "$folder"/*.deb | tar -x -C "$folder" "./$debian_file"
  else
    debian_download "$folder" deb-src "$debian_source" || return
  fi
  if is_pinned "$folder/$debian_file"; then
    mv "$folder/$debian_file" "$1"
  else
    printf "hinoki: warning: Debian's copy of %s has changed, so it is not used\n" "$release" >&2
  fi
  rm -rf "$folder"
  [[ -f $1 ]]
}

# fetch_from_upstream TARBALL
fetch_from_upstream() {
  local part=$1.part progress=--no-progress-meter status=0 cannot_resume=33
  [[ ! -t 2 ]] || progress=--progress-bar
  local curl=(curl --fail --location --connect-timeout 30 --speed-time 60 "$progress"
    --output "$part" "$upstream_url")
  "$recipe/../install-packages" curl ca-certificates
  printf '%9s %s\n' Fetching "$upstream_url" >&2
  is_pinned "$part" || "${curl[@]}" --continue-at - || status=$?
  if ((status == cannot_resume)); then
    status=0
    "${curl[@]}" || status=$?
  fi
  ((status == 0)) || fail "$release could not be downloaded; the same command resumes." \
    "Without a network, put $upstream_url in a folder, and set HINOKI_SOURCES to that folder."
  if ! is_pinned "$part"; then
    local found
    found=$(checksum_of "$part")
    rm -f "$part"
    fail "$upstream_url has the SHA-256 $found, not $upstream_sha256. The download was deleted."
  fi
  mv "$part" "$1"
}

# Prints the path of a source's tarball, after fetching it if need be.
tarball_of() (
  local debian_package=''
  [[ -f $recipe/pins/$1.sh ]] || fail "the recipe has no source '$1'"
  # shellcheck source=/dev/null
  source "$recipe/pins/$1.sh"
  if [[ -n ${HINOKI_SOURCES:-} ]]; then
    find_offline
  elif [[ -n $debian_package ]] && is_pinned "/$debian_file"; then
    printf '%s\n' "/$debian_file"
  else
    # tar finds the compression by itself.
    local tarball=$cache/sources/$release.tarball
    mkdir -p "$cache/sources"
    exec 8>"$tarball.lock"
    flock 8
    if ! is_pinned "$tarball"; then
      rm -f "$tarball"
      { can_use_debian && fetch_from_debian "$tarball"; } || fetch_from_upstream "$tarball"
    fi
    printf '%s\n' "$tarball"
  fi
)

# Gets what a build needs. Each word is a source in pins/, or else a package of the host.
obtain() {
  local word sources=() packages=(make patch xz-utils)
  for word; do
    if [[ -f $recipe/pins/$word.sh ]]; then sources+=("$word"); else packages+=("$word"); fi
  done
  [[ -n ${HINOKI_SOURCES:-} ]] || "$recipe/../install-packages" "${packages[@]}"
  for word in "${sources[@]}"; do tarball_of "$word" >/dev/null; done
}

# unpack NAME FOLDER [TAR OPTIONS]
unpack() {
  local tarball folder=$2
  tarball=$(tarball_of "$1")
  shift 2
  rm -rf "$folder"
  mkdir "$folder"
  tar -xf "$tarball" -C "$folder" --strip-components=1 --no-same-owner "$@"
}

unpack_for_apps() {
  unpack "$target" "$stage"
}

unpack_gcc() {
  unpack gcc gcc-source --exclude='*/gcc/'{'testsuite/[!s]*',ada,go,fortran,po} \
    --exclude='*/lib'{go,phobos,gfortran,gomp,sanitizer,ada,ffi,itm,objc,offloadmic,quadmath} \
    --exclude='*/libstdc++-v3/testsuite/[0-9]*'
}

# apply_patches FOLDER SET
apply_patches() {
  local file
  for file in "$recipe/patches/$2"/*.patch; do patch -d "$1" -p1 --fuzz=0 <"$file"; done
}

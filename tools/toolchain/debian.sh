# shellcheck shell=bash disable=SC2154
# Takes files from Debian 12's packages on any release of Debian, without root. They come from the
# host's own mirror, through an apt state of our own, and are unpacked rather than installed.

# Prints the mirrors from which the host takes its own release. Other systems have none.
debian_mirrors() {
  local ID='' VERSION_CODENAME=''
  # shellcheck source=/dev/null
  [[ ! -r /etc/os-release ]] || source <(grep -E '^(ID|VERSION_CODENAME)=' /etc/os-release)
  [[ $ID == debian ]] || return 0
  # shellcheck disable=SC2016
  apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' 'Component: main' |
    sed -En "s/^($VERSION_CODENAME|(old|un)?stable|testing|sid) //p" | sort -u
}

# debian_download FOLDER KIND PACKAGE...
# Fills FOLDER with binary packages if KIND is "deb", or with upstream tarballs if it is "deb-src".
debian_download() (
  local folder=$1 kind=$2 state=$cache/sources/apt-$2 mirror verb=(download) index=Packages
  shift 2
  [[ $kind == deb ]] || verb=(source --download-only --tar-only) index=Sources
  mkdir -p "$folder" "$state"/{lists/partial,empty}
  exec 9>"$state/lock"
  flock 9
  : >"$state/status"
  for mirror in $(debian_mirrors); do
    echo "$kind [target=$index signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
      "$mirror bookworm main"
  done >"$state/sources.list"
  # The host's proxies apply, but not its hooks, pins or other architectures.
  printf '#clear APT::%s;\n' Update Default-Release Architectures >"$state/apt.conf"
  local apt=(apt-get -q -c "$state/apt.conf" -oDir::{State,Cache}"=$state"
    -oDir::{State::status,Etc::Preferences}"=$state/status"
    -oDir::Etc::{Source,Preferences}"Parts=$state/empty" "-oDir::Etc::SourceList=$state/sources.list")
  cd "$folder" || return
  printf '%9s %s from Debian 12\n' Fetching "$*" >&2
  # The lists of an earlier run usually still serve.
  {
    "${apt[@]}" "${verb[@]}" "$@" || {
      "${apt[@]}" update
      "${apt[@]}" "${verb[@]}" "$@"
    }
  } </dev/null >"$state/log" 2>&1 && return
  printf "hinoki: warning: Debian's mirror did not supply %s. The log is %s\n" "$*" "$state/log" >&2
  return 1
)

can_use_debian() {
  [[ -z ${HINOKI_SOURCES:-} && -n $(debian_mirrors) ]]
}

# Whether the host has installed the very packages that $debian_compiler names.
debian_compiler_is_installed() {
  local package
  for package in "${debian_compiler[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ${Version}' "${package%=*}" 2>/dev/null) == \
      "installed ${package#*=}"* ]] || return
  done
}

# Succeeds if unpack_debian_compiler has what it needs.
obtain_debian_compiler() {
  ((${#debian_compiler[@]})) || return
  debian_compiler_is_installed && return
  can_use_debian && debian_download "$cache/sources/$target" deb "${debian_compiler[@]%=*}"
}

copy_debian_compiler() {
  local package
  # Most of the package is libraries for CPUs that are no microcontrollers.
  local wanted=(--strip-components=2 --no-same-owner --exclude={lto-dump,'*-lto-dump',plugin}
    --exclude='12.2.1/'{arm,'thumb/v'{7,7+fp,7ve*,7-r*,[78]-a*}} ./usr/bin ./usr/lib)
  for package in "${debian_compiler[@]%=*}"; do
    if debian_compiler_is_installed; then
      dpkg-query -L "$package" | sed -En 's,^/usr/(bin|lib)/,.&,p' | tar -c -C / --no-recursion -T -
    else
      dpkg-deb --fsys-tarfile "$cache/sources/$target/$package"_*.deb
    fi | tar -x -C "$stage" "${wanted[@]}"
  done
  rm -rf "${cache:?}/sources/$target"
}

unpack_debian_compiler() {
  step "unpacking Debian 12's compiler" copy_debian_compiler
}

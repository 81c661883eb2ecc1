# shellcheck shell=bash disable=SC2154
# Runs a build as logged, resumable steps under a lock, and publishes the result in one rename.

fail() {
  printf 'hinoki: error: %s\n' "$*" >&2
  exit 1
}

# Prints a digest of recipe files, leaving out comments so that rewording one rebuilds nothing.
digest() {
  (cd "$recipe" && sed -e '/^ *# /d' -e '/^$/d' "$@") | sha256sum | cut -c1-12
}

# Runs FUNCTION in the work folder, unless an earlier attempt completed it.
step() {
  local title=$1 function=$2 started=$SECONDS status=0
  [[ -e $work/$function.done ]] && return
  log=$work/$function.log
  printf '%9s %s: %s\n' Toolchain "$target" "$title" >&2
  # A job of its own keeps `set -e` in force inside the step, and has a group that can be stopped.
  set -m
  (set +m && cd "$work" && "$function") </dev/null >"$log" 2>&1 &
  job=$!
  set +m
  wait "$job" || status=$?
  job=
  if ((status != 0)); then
    tail -n 15 "$log" >&2
    fail "$title failed. The log is $log; the same command resumes from this step."
  fi
  touch "$work/$function.done"
  printf '%9s %s: done in %d s\n' Toolchain "$target" $((SECONDS - started)) >&2
}

interrupted() {
  if [[ -n ${job:-} ]]; then
    kill -TERM -- "-$job" 2>/dev/null || true
    wait "$job" || true
    printf '\nhinoki: interrupted. The log is %s; the same command resumes.\n' "$log" >&2
  fi
  exit 130
}

in_parallel() {
  local function jobs=() each status=0
  for function; do
    "$function" &
    jobs+=($!)
  done
  for each in "${jobs[@]}"; do wait "$each" || status=$?; done
  return "$status"
}

# Runs SOURCE/configure (relative to FOLDER) in FOLDER, once, so that make can resume there.
configure_in() {
  local folder=$1 source=$2
  shift 2
  [[ -e $folder/configured ]] && return
  rm -rf "$folder"
  mkdir -p "$folder"
  (cd "$folder" && "$source/configure" "$@")
  touch "$folder/configured"
}

# Makes the folder RESULT by calling BUILDER, which fills $stage, after obtaining the other words.
produce() {
  local result=$1 builder=$2 lock
  shift 2
  [[ -d $result ]] && return
  if [[ $cache == *[[:space:]\$\#\'\"\\\`\&\;:\,=%\*\?\(\)\<\>\|]* ]]; then
    fail "GCC's makefiles cannot build under '$cache'." \
      'Set HINOKI_CACHE to a path without spaces or punctuation.'
  fi
  work=$cache/work/${result##*/}
  stage=$work/stage
  mkdir -p "$cache/work" "${result%/*}"
  # The steps inherit the lock, so it is held until the last of their processes has gone.
  exec {lock}>"$work.lock"
  if ! flock --nonblock "$lock"; then
    printf '%9s %s: waiting for another build of it\n' Toolchain "$target" >&2
    flock "$lock"
  fi
  if [[ ! -d $result ]]; then
    trap interrupted INT TERM HUP
    obtain "$@"
    mkdir -p "$stage"
    MAKEFLAGS=-j$(nproc) "$builder"
    mv "$stage" "$result"
    rm -rf "$work"
  fi
  exec {lock}>&-
}

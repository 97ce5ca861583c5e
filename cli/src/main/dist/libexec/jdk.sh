# Sourced by bin/arrayfuse and by the script at the root of the repository.

fail() {
  printf '%s\n' "$1" >&2
  exit 1
}

# Whether the folder $1 holds the tool $2 of Java $release: 25 or later, or exactly 21.
is_jdk() {
  [ -x "$1/bin/$2" ] && [ -r "$1/release" ] || return 1
  while IFS='=' read -r key value; do
    if [ "$key" = JAVA_VERSION ]; then
      value=${value#\"}
      value=${value%%[!0-9]*}
      [ "$value" = "$release" ] && return 0
      [ "$release" != 21 ] && [ "$value" -gt "$release" ] 2>/dev/null && return 0
    fi
  done <"$1/release"
  return 1
}

# Sets $jdk to the first Java of release $2 that has the tool $1, if there is one.
find_jdk() {
  release=$2
  jdk=${JAVA_HOME:-}
  is_jdk "$jdk" "$1" && return
  jdk=${JAVA21_HOME:-}
  is_jdk "$jdk" "$1" && return
  on_path=$(command -v java) && on_path=$(readlink -f "$on_path") || on_path=
  for jdk in "${on_path%/bin/java}" \
    /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${CONDA_PREFIX:-}/lib/jvm" \
    "${XDG_CACHE_HOME:-${HOME:-}/.cache}/arrayfuse/jdk/lib/jvm"; do
    is_jdk "$jdk" "$1" && return
  done
  # The java on the PATH may be a version manager's script, which only it can see through.
  jdk=$(java -XshowSettings:properties -version 2>&1 </dev/null | sed -n 's/^ *java\.home = //p')
  is_jdk "$jdk" "$1"
}

# $1 is the release to install, and $2 any other that would do.
fail_without_jdk() {
  fail "[JDK_NOT_FOUND] ArrayFuse needs JDK $1${2:+ or $2}, and found none in JAVA_HOME, on the PATH or in the usual places.
  hint: install it (Debian 13, Ubuntu: openjdk-$1-jdk-headless), or set JAVA_HOME to it."
}

check_tornadovm() {
  [ -z "${TORNADOVM_HOME:-}" ] || [ -r "$TORNADOVM_HOME/tornado-argfile" ] ||
    fail "[TORNADOVM_NOT_FOUND] TORNADOVM_HOME is $TORNADOVM_HOME, which holds no tornado-argfile.
  hint: run 'tornado --generate-argfile', or unset TORNADOVM_HOME to use OpenCL directly."
}

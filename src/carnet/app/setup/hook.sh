#!@SHELL@
# Carnet's launcher: `hook HOST EVENT`, with the payload on stdin. `carnet install` rewrites it.
# Exit status: 0 with the answer on stdout; 75 when a listener wakes its host; else Carnet is broken.
# It must run on bash 3.2, and without the fast lane on any POSIX shell.
# The braces make a half-written copy a syntax error, so that none of it runs.
{
python=@PYTHON@
packages=@PACKAGES@
quick=@QUICK@
plain=@PLAIN@
build=@BUILD@
CARNET_HOME=@HOME@
CARNET_HOOK_PARENT=${CARNET_HOOK_PARENT:-$PPID}
# The engine answers one delivery once, so that a second try records nothing twice.
CARNET_DELIVERY=$$-${EPOCHREALTIME:-$(date +%s)}-${RANDOM-}
export CARNET_HOME CARNET_HOOK_PARENT CARNET_DELIVERY
lane=$CARNET_HOME/lane

# Each process costs a millisecond. From 5.1, bash reads a short payload itself, and hands it on without a file.
read_payload() {
  unset payload short answer  # Had the caller exported these names, their values would be exported too.
  case ${BASH_VERSION-0.} in
    [0-4].* | 5.0.*) ;;
    *) LC_ALL=C IFS= read -r -N 4000 payload || short=yes ;;
  esac
  [ "$short" ] || payload=$payload$(PATH=$PATH:/usr/bin:/bin cat)
}

cockpit_serves() {
  [ -n "${BASH_VERSION-}" ] && [ -O "$lane" ] && [ -p "$lane/door" ] &&
    read -r cockpit served <"$lane/cockpit" && [ "$served" = "$build" ] && kill -0 "$cockpit"
} 2>/dev/null

# The cockpit keeps pairs of FIFOs ready. Whoever creates NAME.taken has the pair NAME.
claim_call() {
  set -o noclobber
  for call in "$lane"/*.out; do
    call=${call%.out}
    true >"$call.taken" && [ -p "$call.out" ] && return
  done
  return 1
}

send_request() {
  printf 'a%s\0' "$@"
  for name in $(compgen -e); do printf 'e%s=%s\0' "$name" "${!name}"; done
  printf 'p%s\0.\0' "$payload"
}

# Opening a FIFO for both reading and writing never waits. Filling one can, so the request goes in the background.
ask_cockpit() {
  claim_call || return
  {
    send_request "$@" >&5 2>&- 3>&- 4>&- &
    echo "${call##*/}" 1<>"$lane/door"
    if ! read -r -t 1 verdict <&3; then
      # Stuck or dead. Later hooks will not wait for it; it signs in again if it recovers.
      kill -9 $!
      rm -f "$lane/cockpit"
      return 1
    fi
    [ "$verdict" = + ] && IFS= read -r -d '' answer <&6
  } 3<>"$call.out" 4<>"$call.in" 5>"$call.in" 6<"$call.taken"
} 2>/dev/null

ask_python() {
  if [ "$short" ]; then
    { answer=$(exec "$python" -X utf8 "$@"); } <<END
$payload
END
  else
    answer=$(printf %s "$payload" | "$python" -X utf8 "$@")
  fi
  case $? in 0) return 0 ;; 2) exit 75 ;; *) return 1 ;; esac
}

being_upgraded() {
  [ -n "$(find "$packages" -prune -mmin -1 2>/dev/null)" ]
}

# Python was killed, or its files are being replaced. Without -S it also finds a package that has moved.
ask_python_again() {
  for pause in 0 0 0.5 1 1.5; do
    [ $pause = 0 ] || { being_upgraded && sleep $pause; } || return
    ask_python -I -c "$plain" "$@" && return
  done
}

read_payload || exit
{ cockpit_serves && ask_cockpit "$@"; } || ask_python -IS -c "$quick" "$@" || ask_python_again "$@" || exit 1
printf %s "$answer"
}

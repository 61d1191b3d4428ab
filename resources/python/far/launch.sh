# shellcheck shell=sh
# Runs on another computer. It starts a second sh behind the launch command, which is in "$@".

# A shell without a terminal may lack the PATH that a login has.
if ! command -v "$1" >/dev/null 2>&1; then
  PATH=$PATH:$("${SHELL:-sh}" -l -c 'printenv PATH' </dev/null 2>/dev/null | tail -n 1)
fi

# A job that waits in a queue reads no input, and so cannot see that the link has closed. A write shows it.
(
  trap '' PIPE
  while kill -0 $$ 2>/dev/null && echo >&2; do sleep 1; done
  exec 2>/dev/null
  # A job that has started needs a moment to clear up, and srun would kill it outright.
  kill -0 $$ && sleep 5 && kill $$
) >/dev/null &

printf '\n{"done": {}}\n'
exec "$@" sh -s

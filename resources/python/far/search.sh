# shellcheck shell=sh
# Runs on another computer. It starts arrival.py, whose text is $1, in the first Python that has PyTorch.
arrival=$1
named=$2   # a Python, or nothing
project=$3 # a folder, or nothing
places=$4  # patterns of installations, from the home folder
absent=$5  # the reply if no Python suits

# srun gives its input to each of its tasks, and one agent is enough.
[ "${SLURM_PROCID:-0}" = 0 ] || exit 0

try() {
  command -v "$1" >/dev/null 2>&1 && "$1" -c "$arrival" check </dev/null >/dev/null 2>&1 && exec "$1" -c "$arrival"
}

cd 2>/dev/null || :
case $named in \~/*) named=$HOME/${named#??} ;; esac
case $project in \~/*) project=$HOME/${project#??} ;; esac

if [ -n "$named" ]; then
  try "$named"
else
  if [ -n "$project" ]; then
    try "$project/.venv/bin/python3"
    try "$project/venv/bin/python3"
  fi
  try python3
  try python
  # Not from the standard input, which the Python must inherit.
  if [ -r .conda/environments.txt ]; then
    while read -r top <&3; do try "$top/bin/python3"; done 3<.conda/environments.txt
  fi
  for top in $places; do try "$top/bin/python3"; done
fi
printf '\n%s\n' "$absent"
exit 1

# Bash completion. It asks greybox for its commands and options, so it cannot go out of date.
# shellcheck shell=bash

_greybox() {
  local typed=${COMP_WORDS[COMP_CWORD]} words
  if ((COMP_CWORD == 1)); then
    words="--help --version $("$1" --help | sed -n 's/^  greybox \([a-z]*\).*/\1/p')"
  elif [[ $typed == -* ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z0-9-]*\).*/\2/p')
  else
    return 0
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _greybox greybox

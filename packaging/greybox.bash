# Bash completion. It asks greybox for its commands and options, so it cannot go out of date.
# shellcheck shell=bash

_greybox() {
  local typed=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} words
  if ((COMP_CWORD == 1)); then
    words="--help --version $("$1" --help | sed -n 's/^  greybox \([a-z]*\).*/\1/p')"
  elif [[ $typed == -* ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z0-9-]*\).*/\2/p')
  elif [[ $option == --template || $option == --region ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n "/^  $option=/{s/^[^=]*=NAME *\(Start from \)*//; s/ (.*//; s/,//g; s/ or / /p;}")
  else
    return 0
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _greybox greybox

# shellcheck shell=bash
# Bash completion for sandtable. The build adds _sandtable_knows, which lists the commands and their options.

_sandtable() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]}
  local choices='' files='' value line
  value=$(_sandtable_knows "$command $previous")

  if ((COMP_CWORD == 1)); then
    choices="$(_sandtable_knows commands) --help --version"
  elif [[ $previous == --with ]]; then
    choices=$(_sandtable_knows variants) files=yes
  elif [[ $previous == -* && $value ]]; then
    [[ $value == *'|'* ]] && choices=${value//|/ }
    [[ $value =~ FILE|FOLDER|DIR ]] && files=yes
  elif [[ $word == -* ]]; then
    choices=$(_sandtable_knows "$command options")
  else
    [[ $(_sandtable_knows "$command operands") == *SCENARIO* ]] && choices=$(_sandtable_knows scenarios)
    files=yes
  fi

  COMPREPLY=()
  while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen -W "$choices" ${files:+-f} -- "$word")
}

complete -o filenames -F _sandtable sandtable ./sandtable

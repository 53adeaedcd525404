# shellcheck shell=bash
# Bash completion for roomsmith. Verbs and flags come from the program's own --help.

_roomsmith_themes() {
    local program data theme
    program=$(realpath "$(command -v "$1")")
    data=${ROOMSMITH_DATA:-${program%/*}/../share/roomsmith}
    for theme in "$data"/themes/*/theme.json; do
        [[ -f $theme ]] && basename "${theme%/*}"
    done
}

_roomsmith() {
    local program=$1 word=$2 before=$3 choices=
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$program" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')"
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [[ $before == --theme ]]; then
        choices=$(_roomsmith_themes "$program")
    fi
    # With nothing to offer, bash completes file names.
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _roomsmith roomsmith

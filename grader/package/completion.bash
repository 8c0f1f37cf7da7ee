# shellcheck shell=bash
# Everything is asked of the program, so this cannot fall out of date.
_pathgrade_choices() {
    "$@" 2>&1 | sed -n 's/ and more//; s/[,.]//g; s/.*choices are//p'
}

_pathgrade() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    if [ "$COMP_CWORD" -eq 1 ]; then
        choices=$("$1" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -- '--[a-z][a-z-]*')
    else
        case $before in
        hint | debug | --only) choices=$(_pathgrade_choices "$1" hint '?') ;;
        explain) choices=$("$1" explain | cut -d' ' -f1) ;;
        --format) choices=$(_pathgrade_choices "$1" grade --format '?') ;;
        --search) choices=$(_pathgrade_choices "$1" show . --search '?') ;;
        --missing) choices="blank zero" ;;
        --kind) choices="search traversal suite program" ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _pathgrade pathgrade

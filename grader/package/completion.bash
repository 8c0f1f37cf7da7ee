# shellcheck shell=bash
# Commands, options and findings are asked of the program, so this cannot fall out of date.
_pathgrade() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    if [ "$COMP_CWORD" -eq 1 ]; then
        choices=$("$1" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -- '--[a-z][a-z-]*')
    else
        case $before in
        hint | debug | --only)
            choices="queue stack path bfs dfs dfs_recursive pqueue dijkstra heuristics greedy astar"
            ;;
        explain) choices=$("$1" explain | cut -d' ' -f1) ;;
        --format) choices=$("$1" grade --format '?' 2>&1 | sed 's/.*choices are//; s/[,.]//g') ;;
        --search) choices="bfs dfs dfs_recursive dijkstra greedy astar" ;;
        --missing) choices="blank zero" ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _pathgrade pathgrade

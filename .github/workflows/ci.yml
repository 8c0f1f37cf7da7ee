name: ci
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2 # A pull request is a merge, and its first parent is the base branch.
          persist-credentials: false
      - name: Find whether this only solves exercises
        id: solved
        if: github.event_name == 'pull_request'
        run: |
          changed=$(git diff --name-only --no-renames HEAD^1 HEAD)
          if ! grep -qvxE 'exercises/([a-z_]+\.[ch]|answers\.yaml)' <<<"$changed"; then
            only=$(sed -nE 's|exercises/(.*)\.c|\1|p; s|exercises/answers\.yaml|quiz|p' <<<"$changed" | paste -sd,)
            echo "only=$only" >>"$GITHUB_OUTPUT"
            git worktree add --quiet --detach .base HEAD^1
          fi
      - name: Grade, under the base branch's course
        if: steps.solved.outputs.only
        uses: ./.base/.github/actions/grade
        with:
          course: .base
          only: ${{ steps.solved.outputs.only }}
      - name: Test
        if: ${{ !steps.solved.outputs.only }}
        run: make setup test

name: grade
on: [push, pull_request]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    env:
      MIN_SCORE: 100% # The check is green from this score up.
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install pathgrade
        run: sh .ci/install-pathgrade
      - name: Grade
        run: pathgrade grade exercises --format github --min-score "$MIN_SCORE"

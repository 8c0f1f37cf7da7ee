---
submission_501:
  :submitters:
  - :name: !binary |-
      Wm/DqyBOZw==
    :sid: 31001
    :email: zoe@example.edu
  :created_at: &1 2026-04-26 17:34:00.861687000 Z
  :score: 0.0
  :results:
    output: |
      :name: not a submitter
    tests: [{name: a, name: repeated}]
  :history:
  - :created_at: *1
submission_502:
  :submitters:
  - :name: Sam Lee
    :sid: '007'
    :email: sam1@example.edu
  :created_at: 2026-04-26 09:34:00.000000000 -08:00
submission_503:
  :submitters:
  - :name: Sam Lee
    :sid:
    :email: sam2@example.edu
  :created_at: 2026-04-27 01:00:00.000000000 Z

name: pathgrade
description: Grades a submission, with annotations and a step summary. Use it on pull_request.
inputs:
  submission:
    description: The folder to grade
    default: exercises
  course:
    description: The course's folder. By default, the nearest, or else pathgrade's own
    default: ""
  only:
    description: Exercises to grade, separated by commas. By default, all
    default: ""
  min-score:
    description: The step passes from this score up, in points or as a share
    default: 100%
runs:
  using: composite
  steps:
    - name: Build pathgrade
      shell: bash
      run: |
        make -s -C "$GITHUB_ACTION_PATH/../../.." setup
        make -s -C "$GITHUB_ACTION_PATH/../../.." -j"$(nproc)"
    - name: Grade
      shell: bash
      env: # Inputs go through variables, so that none is read as shell code.
        SUBMISSION: ${{ inputs.submission }}
        COURSE: ${{ inputs.course }}
        ONLY: ${{ inputs.only }}
        MIN_SCORE: ${{ inputs.min-score }}
      run: |
        "$GITHUB_ACTION_PATH/../../../build/pathgrade" grade --format github \
          ${COURSE:+"--course=$COURSE"} ${ONLY:+"--only=$ONLY"} --min-score "$MIN_SCORE" -- "$SUBMISSION"

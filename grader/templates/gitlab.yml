grade:
  image: debian:13
  timeout: 20m
  variables:
    MIN_SCORE: 100% # The job passes from this score up.
  script:
    - sh .ci/install-pathgrade
    - pathgrade grade exercises --format junit=junit.xml --min-score "$MIN_SCORE"
  artifacts:
    when: always
    reports:
      junit: junit.xml

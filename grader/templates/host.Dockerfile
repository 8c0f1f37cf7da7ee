FROM debian:13
COPY pathgrade /tmp/pathgrade
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends make \
    && make -C /tmp/pathgrade setup all \
    && install /tmp/pathgrade/build/pathgrade /usr/local/bin \
    && rm -r /tmp/pathgrade
@MORE@
